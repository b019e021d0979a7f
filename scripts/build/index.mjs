import { ensurePackages } from "../lib/packages.mjs";
import { SetupError } from "../lib/shell.mjs";

/** In the order in which they need each other. Each is a file in this folder. */
const PARTS = ["engine", "plugin", "fonts", "labels", "node", "app"];

/** Builds what is out of date. `quick` leaves wasm-opt out. @param {{ parts?: string[], quick?: boolean }} [options] */
export async function build({ parts = PARTS, quick = false } = {}) {
  const unknown = parts.find((part) => !PARTS.includes(part));
  if (unknown) throw new SetupError(`There is no part "${unknown}". The parts are ${PARTS.join(", ")}.`);
  await ensurePackages();
  // Loaded only now, because they import npm packages.
  for (const part of PARTS) if (parts.includes(part)) await (await import(`./${part}.mjs`)).build({ quick });
}
