import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Tools and Rust build output live outside the checkout, so a second checkout does not pay for them again. */
export const cacheDir =
  process.env.TAGSTOCK_CACHE_DIR ??
  join(process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ?? join(homedir(), ".cache"), "tagstock");

export const exe = process.platform === "win32" ? ".exe" : "";

export const pluginPath = join(root, "dist", "plugin", `tagstock-plugin${exe}`);
