import {
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { outputTarget } from "../../web/cli/output.ts";
import { FILE_KINDS } from "../../web/cli/render/outputs.ts";
import { EXPORT_FORMATS } from "../../web/common/labels/export.ts";
import { exportPages, findModel, labelSettings, openLabel } from "../../web/common/labels/node.ts";
import { root, tagstock } from "../support/command.ts";
import { pictureData } from "../support/everything.ts";

const dir = mkdtempSync(join(tmpdir(), "tagstock-outputs-"));
afterAll(() => rmSync(dir, { recursive: true }));
const at = (path) => `${dir}/${path}`;
const run = (...args) => tagstock(args, { cwd: dir });
const TEMPLATE =
  "<LPAPI><Page><Text><contentType>2</contentType><dataColumnName>a</dataColumnName></Text></Page></LPAPI>";
writeFileSync(at("t.wdfx"), TEMPLATE);
writeFileSync(at("reg.csv"), "a,b\n1,x\n2,x\n3,x\n");

test("an input is known however its path is spelt, and so is the database", async () => {
  mkdirSync(at("deep/er"), { recursive: true });
  symlinkSync("reg.csv", at("soft"));
  symlinkSync("deep/er", at("down"));
  symlinkSync("gone", at("dead"));
  linkSync(at("reg.csv"), at("hard"));
  const anyKind = { name: "any", matches: async () => true };
  const target = (path) => outputTarget(at(path), anyKind, [at("reg.csv")]);
  for (const path of [
    "reg.csv",
    "./deep/../reg.csv",
    "gone/../reg.csv",
    "gone/../soft",
    "down/../../reg.csv",
    "soft",
    "hard",
  ])
    await expect(target(path), path).rejects.toThrow("is an input");
  await expect(target("tagstock.db-wal")).rejects.toThrow("database itself");
  await expect(target("dead")).rejects.toThrow("is a link");
  await expect(target("deep")).rejects.toThrow("it is a folder");
  await expect(outputTarget("/dev/null", anyKind)).rejects.toThrow("is not a");
  expect(await outputTarget("/dev/null", FILE_KINDS.zpl)).toBe("/dev/null");
});

test("each format replaces its own files, and no other's", async () => {
  const models = { "brother-ql": ["QL-800", "PT-P900"], dymo: ["450", "550"], niimbot: ["B1"] };
  const files = EXPORT_FORMATS.flatMap((format) => (models[format] ?? [undefined]).map((model) => ({ format, model })));
  for (const { format, model } of files) {
    const label = await openLabel(TEMPLATE, { dpi: findModel(model ?? "")?.dpi });
    const page = await label.renderPage({ a: "1" });
    page.bits.fill(0);
    const pieces = [];
    const settings = { ...labelSettings(label), darkness: 7, speed: 2 };
    for await (const piece of exportPages([page], { format, model, settings })) pieces.push(piece);
    writeFileSync(at("earlier"), Buffer.concat(pieces));
    const allowed = [];
    for (const [name, kind] of Object.entries(FILE_KINDS)) if (await kind.matches(at("earlier"))) allowed.push(name);
    expect(allowed).toEqual([format]);
  }
});

test("no command writes over an input or a file of another kind, or makes a data folder in passing", async () => {
  writeFileSync(at("package.json"), readFileSync(`${root}package.json`));
  writeFileSync(at("cut.tagstock"), readFileSync(`${root}tests/fixtures/stored/0.1.0/backup.tagstock`).subarray(0, -9));
  mkdirSync(at("photos"));
  writeFileSync(at("photos/000002.png"), Buffer.from(pictureData(), "base64"));
  writeFileSync(at("contract.pdf"), "%PDF-1.6\n1 0 obj\n<</Type/Catalog>>");
  const files = ["contract.pdf", "reg.csv", "package.json", "t.wdfx", "photos/000002.png"];
  const state = () => [readdirSync(dir), readdirSync(at("photos")), ...files.map((path) => readFileSync(at(path)))];
  const before = state();
  for (const [message, ...args] of [
    ["is an input", "render", "t.wdfx", "--rows", "reg.csv", "--format", "pdf", "--out", "reg.csv"],
    ["is not a label PNG", "render", "t.wdfx", "--rows", "reg.csv", "--out", "photos"],
    ["is not a label PDF", "render", "t.wdfx", "--rows", "reg.csv", "--out", "contract.pdf"],
    ["is not a Tagstock backup", "backup", "reg.csv"],
    ["is not a label template", "convert", "t.wdfx", "package.json"],
    ["is an input", "convert", "t.wdfx", "./t.wdfx"],
    ["cut short", "restore", "cut.tagstock"],
    [`no database in ${dir}`, "import", "reg.csv", "--account", "a@example.com"],
  ]) {
    expect(await run(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
  expect(state()).toEqual(before);
});

test("a folder of pictures holds the last run's pages, and whatever else was there", async () => {
  await run("render", "t.wdfx", "--rows", "reg.csv", "--out", "labels");
  writeFileSync(at("labels/000009.png"), Buffer.from(pictureData(), "base64"));
  writeFileSync(at("labels/notes.txt"), "kept");
  writeFileSync(at("short.csv"), "a,b\n7,x\n");
  expect(await run("render", "t.wdfx", "--rows", "short.csv", "--out", "labels")).toMatchObject({ code: 0 });
  expect(readdirSync(at("labels"))).toEqual(["000001.png", "000009.png", "notes.txt"]);
});
