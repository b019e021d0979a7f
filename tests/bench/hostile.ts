// What a hostile template costs: each is opened and drawn in a process of its own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HOSTILE } from "./hostile-templates.ts";
import { printTable, target } from "./measure.ts";

const LIBRARY = new URL("../../dist/labels/node.js", import.meta.url).href;
const ROUNDS = 3;
/** Its peak comes from Linux: `maxRSS` would count the parent's too. */
const PROGRAM = `
  import { readFileSync } from "node:fs";
  import { LabelError, openDesigner, openLabel, parseLabel } from "${LIBRARY}";
  const [path, use] = process.argv.slice(1);
  const draw = async (file) =>
    use === "print" ? (await openLabel(file)).renderPage() : (await openDesigner()).draw(await parseLabel(file));
  await draw('<LPAPI><Page><Text content="资产"/></Page></LPAPI>');
  const [file, start] = [readFileSync(path), performance.now()];
  await draw(file).catch((error) => {
    if (!(error instanceof LabelError) || error.code === "internal") throw error;
  });
  const ms = performance.now() - start;
  console.log(JSON.stringify({ ms, mb: /VmHWM:\\s+(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1] / 1024 }));`;

const dir = mkdtempSync(join(tmpdir(), "tagstock-hostile-"));
const path = join(dir, "label.wdfx");
const everyFile = process.argv.includes("--each");

function cost(file, use) {
  writeFileSync(path, file);
  const run = () => JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", PROGRAM, path, use]));
  const runs = Array.from({ length: ROUNDS }, run);
  return { ms: Math.min(...runs.map(({ ms }) => ms)), mb: Math.max(...runs.map(({ mb }) => mb)) };
}

const worst = (costs) => [
  `${Math.round(Math.max(...costs.map(({ ms }) => ms)))} ms`,
  `${Math.round(Math.max(...costs.map(({ mb }) => mb)))} MB`,
];
const reference = readFileSync(new URL("../../tests/fixtures/reference.wdfx", import.meta.url));
const rows = [];
for (const [kind, make] of Object.entries({ "The reference label": async () => ({ reference }), ...HOSTILE })) {
  const printed = [];
  const designed = [];
  for (const [name, file] of Object.entries(await make())) {
    const print = cost(file, "print");
    const design = cost(file, "design");
    printed.push(print);
    designed.push(design);
    if (everyFile) console.log(`${kind}, ${name}: ${worst([print])}; ${worst([design])}`);
    target(
      [print, design].every(({ ms, mb }) => ms < 1000 && mb < 256),
      `${kind}, ${name}: over a second or 256 MB`,
    );
  }
  rows.push([kind, printed.length, ...worst(printed), ...worst(designed)]);
}
rmSync(dir, { recursive: true });
console.log("## Hostile templates\n");
printTable(["Kind", "Files", "Printing", "Memory", "In the designer", "Memory"], rows);
