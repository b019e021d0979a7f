// Offers the print plugin for download: the cross-builds, and the build for the server's own platform.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { apiErrors } from "../../../common/api/errors.ts";
import {
  DRIVER_PLATFORMS,
  type Driver,
  type DriverPlatform,
  driverFile,
  listDrivers,
} from "../../../common/drivers/api.ts";
import { type Language, languageOf } from "../../../common/language.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import { distDir } from "../../platform/paths.ts";
import type { Settings } from "../../platform/settings/index.ts";

const PRODUCT: Record<Language, string> = { zh: "Tagstock 打印插件", en: "Tagstock print plugin" };
const NODE_NAMES: Record<string, string> = { win32: "windows", darwin: "macos", x64: "amd64" };
const OWN_PLATFORM = [process.platform, process.arch].map((name) => NODE_NAMES[name] ?? name).join("-");

const suffixOf = (platform: DriverPlatform): string => (platform.startsWith("windows") ? ".exe" : "");
const fileNameOf = (platform: DriverPlatform): string => `tagstock-plugin-${platform}${suffixOf(platform)}`;

async function readBuild({ driversDir }: Settings, platform: DriverPlatform): Promise<Buffer | undefined> {
  const paths = [join(driversDir ?? join(distDir, "drivers"), fileNameOf(platform))];
  if (platform === OWN_PLATFORM) paths.push(join(distDir, "plugin", `tagstock-plugin${suffixOf(platform)}`));
  for (const path of paths) {
    try {
      return await readFile(path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }
  return undefined;
}

export const drivers: Feature = {
  routes: [
    route(listDrivers, async ({ input, language, server }) => {
      const wanted = (input.platform ?? "").trim().toLowerCase().replace(/[ _]/, "-");
      const found: Driver[] = [];
      for (const platform of DRIVER_PLATFORMS.filter((each) => each.startsWith(wanted))) {
        const build = await readBuild(server.settings, platform);
        if (!build) continue;
        found.push({
          platform,
          name: `${PRODUCT[input.language ? languageOf(input.language) : language]} (${platform})`,
          fileName: fileNameOf(platform),
          url: `${driverFile.path}?platform=${platform}`,
          bytes: build.length,
          sha256: createHash("sha256").update(build).digest("hex"),
        });
      }
      return found;
    }),

    route(driverFile, async ({ input: { platform }, server }) => {
      const bytes = await readBuild(server.settings, platform);
      if (!bytes) throw apiErrors.notFound();
      return { bytes, type: "application/octet-stream", name: fileNameOf(platform) };
    }),
  ],
};
