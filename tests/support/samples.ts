import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./command.ts";

/** Other people's real files, which may lie beside the checkout. The checks on them are skipped where they do not. */
const samplesDir = join(root, "../shared/samples");
export const hasSamples = existsSync(samplesDir);
export const sample = (path) => join(samplesDir, path);
