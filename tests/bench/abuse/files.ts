// Spreadsheets and commands. cases.ts tells what a case is.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { GENERATOR } from "../../../scripts/lib/made-up.mjs";
import { updateCompany } from "../../../web/common/company/api.ts";
import {
  importOrganization,
  previewImport,
  startImport,
  undoImport,
  uploadSheet,
} from "../../../web/common/import/api.ts";
import { LIMITS, MEGABYTE } from "../../../web/common/limits.ts";
import { tagstock } from "../../support/command.ts";
import { rawWorkbook, upload, whenEnded, workbook } from "../../support/sheets.ts";
import { atOnce, json, multipart, numbered, send } from "./send.ts";

const HEADER = "资产编码,资产名称";
const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
const inline = (text, more = "") => `<c ${more} t="inlineStr"><is><t>${text}</t></is></c>`;
const HEADER_ROW = `<row>${inline("资产编码")}${inline("资产名称")}</row>`;
const ASSET_ROW = `<row>${inline("A1")}${inline("桌")}</row>`;

/** Uploads the file, and gives the request that names it. */
async function uploaded(user, content, more) {
  await user.call(updateCompany, { settings: { importLimitMb: LIMITS.importBytes / MEGABYTE } });
  const { fileId } = await user.call(uploadSheet, { file: new File([content], "a.xlsx") });
  return json({ fileId, ...more });
}

/** Sends the files one after another, for a dry run unless `endpoint` is given. */
async function readEach(user, files, more = {}, endpoint = previewImport) {
  const requests = [];
  for (const file of files) requests.push(await uploaded(user, file, more));
  return async () => {
    const outcomes = [];
    for (const request of requests) outcomes.push(await send(user, endpoint, request));
    return outcomes;
  };
}

const latestImport = ({ scope }) =>
  scope.select("imports").select("id as recordID").orderBy("id", "desc").executeTakeFirstOrThrow();

/** Imports the files one after another, each to its end. */
async function importsOf(user, files, options) {
  const requests = [];
  for (const file of files) requests.push(await uploaded(user, file, { options }));
  return async () => {
    const outcomes = [];
    for (const request of requests) {
      const outcome = await send(user, startImport, request);
      outcomes.push(outcome === "done" ? (await whenEnded(user, await latestImport(user), 200)).state : outcome);
    }
    return outcomes;
  };
}

function xmlSheet(rows) {
  const names =
    'xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"';
  return `<?xml version="1.0"?><Workbook ${names}><Worksheet ss:Name="a"><Table>${rows}</Table></Worksheet></Workbook>`;
}

function sharedText(rows, columns, length) {
  const header = `<row>${inline("资产编码")}${inline("资产名称")}${lines(columns, (at) => inline(`参数${at}`))}</row>`;
  const row = (at) => `<row>${inline(`A${at}`)}${inline("桌")}${'<c t="s"><v>0</v></c>'.repeat(columns)}</row>`;
  return rawWorkbook(header + lines(rows, row), `<si><t>${"v".repeat(length)}</t></si>`);
}

const exitOf = async (args) => `exit ${(await tagstock(args)).code}`;

/** A workbook of so many bytes, nearly all of them spaces. */
const spacious = (bytes) => rawWorkbook(HEADER_ROW + ASSET_ROW + `<row>${" ".repeat(bytes / 8)}</row>`.repeat(8));

const withParts = (book, parts) => zipSync({ ...unzipSync(book), ...parts });

/** A dry run of `make(size)` on each side of a limit. `margin` is for a size that cannot be met exactly. */
function fileEdge(limit, refusal, name, make, margin = 0) {
  const sizes = [LIMITS[limit] - margin, LIMITS[limit] + (margin || 1)];
  const prepare = (user) =>
    readEach(
      user,
      sizes.map((size) => make(size)),
    );
  return { name, covers: [limit], expected: ["done", refusal], prepare };
}

export const FILE_CASES = [
  {
    name: "Sheets of 120,000 and 1,000,000 rows with 24 cells each",
    covers: ["importMemoryBytes"],
    expected: ["done", "workTooLarge"],
    prepare(user) {
      const header = ["资产名称", ...numbered(23, (at) => `p${at}`)].join(",");
      const file = (rows) => `${header}\n${`${"a,".repeat(23)}a\n`.repeat(rows)}`;
      return readEach(user, [file(120_000), file(1_000_000)], { options: { generateCodes: true } });
    },
  },
  {
    name: "A staff sheet with a chain of 4,000 departments, and one with 100,000 departments",
    expected: ["importBlocked", "tooManyDepartments"],
    prepare(user) {
      const chain = `部门,上级部门\n${lines(4000, (at) => `d${at + 1},d${at}`)}`;
      const flat = `部门,上级部门\n${lines(100_000, (at) => `d${at},`)}`;
      return readEach(user, [chain, flat], { dryRun: true }, importOrganization);
    },
  },
  {
    name: "Staff sheets of 20,001 and 20,000 people; a change of 5,001 and 5,000 of them, and its undo",
    covers: ["staffSheetPeople", "staffSheetChanges"],
    expected: ["tooManyStaffRows", "done", "tooManyStaffChanges", "done", "undone"],
    async prepare(user) {
      const { staffSheetPeople: people, staffSheetChanges: changes } = LIMITS;
      const row = (at, promoted) => `员工${at},${at + 1},部门${at % 200},${at < promoted ? "主管" : "职员"}`;
      const file = (count, promoted) => `姓名,工号,部门,职位\n${lines(count, (at) => row(at, promoted))}`;
      const files = [file(people + 1, 0), file(people, 0), file(people, changes + 1), file(people, changes)];
      const importEach = await importsOf(user, files, { kind: "staff" });
      return async () => {
        const outcomes = await importEach();
        const { state } = await whenEnded(user, await user.call(undoImport, await latestImport(user)));
        return [...outcomes, state];
      };
    },
  },
  {
    name: "A sheet of assets with 50,001 new people, and one with 50,000",
    covers: ["importedNames"],
    expected: ["tooManyNewNames", "done"],
    prepare(user) {
      const file = (count) => `${HEADER},使用人\n${lines(count, (at) => `A${at},桌,员工${at}`)}`;
      return importsOf(user, [file(LIMITS.importedNames + 1), file(LIMITS.importedNames)], {});
    },
  },
  {
    name: "A header of 40,000 brackets; two of a million, whose sender leaves; then a plain file",
    expected: ["done", "done"],
    async prepare(user) {
      const file = (brackets) => `${HEADER},${"(".repeat(brackets)}\nA1,桌,1`;
      const short = await uploaded(user, file(40_000));
      const long = await uploaded(user, file(1_000_000));
      const plain = await uploaded(user, file(1));
      return async () => {
        const first = await send(user, previewImport, short);
        await atOnce(2, () => send(user, previewImport, { ...long, signal: AbortSignal.timeout(100) }));
        return [first, await send(user, previewImport, plain)];
      };
    },
  },
  {
    name: "A colspan of 100 million, and a row and a column at 50 million",
    expected: ["tooManyColumns", "tooManyCells", "tooManyColumns"],
    prepare(user) {
      const cell = (more) => `<Cell ${more}><Data ss:Type="String">a</Data></Cell>`;
      return readEach(user, [
        '<table><tr><td colspan="100000000">资产编码</td><td>资产名称</td></tr></table>',
        xmlSheet(`<Row ss:Index="50000000">${cell("")}</Row>`),
        xmlSheet(`<Row>${cell('ss:Index="50000000"')}</Row>`),
      ]);
    },
  },
  {
    name: "2,000 rows split into 1,000 assets each, 201 such rows, and 200",
    covers: ["splitAssets"],
    expected: ["tooManySplit", "tooManySplit", "done"],
    prepare(user) {
      const file = (rows) => `${HEADER},数量\n${lines(rows, (at) => `A${at},桌,${LIMITS.piecesOfRow}`)}`;
      return readEach(user, [file(2000), file(201), file(200)], { options: { splitQuantities: true } });
    },
  },
  {
    name: "3,000 × 200 cells that share a text of 4,000 characters, of 167, and of 166",
    covers: ["sheetCharacters"],
    expected: ["tooMuchText", "tooMuchText", "done"],
    prepare: (user) =>
      readEach(
        user,
        [4000, 167, 166].map((length) => sharedText(3000, 200, length)),
      ),
  },
  fileEdge("sheets", "tooManySheets", "A workbook of 1,000 sheets, and one more", (count) =>
    workbook(Object.fromEntries(numbered(count, (at) => [`s${at}`, [HEADER.split(","), [`A${at}`, "桌"]]]))),
  ),
  fileEdge("sheetColumns", "tooManyColumns", "A sheet of 1,000 columns, and one more", (count) =>
    [HEADER, "A1,桌"].map((start) => [start, ...numbered(count - 2, (at) => `p${at}`)].join(",")).join("\n"),
  ),
  fileEdge(
    "sheetCells",
    "tooManyCells",
    "A sheet just under and over 30,000,000 cells",
    (cells) => {
      const wide = `<row>${inline("a", 'r="ALL1"')}</row>`;
      return rawWorkbook(HEADER_ROW + wide.repeat(cells / (LIMITS.sheetColumns + 1)));
    },
    5000,
  ),
  fileEdge(
    "sheetElementBytes",
    "partTooLong",
    "A row just under and over 16 MB",
    (bytes) => rawWorkbook(`${HEADER_ROW + ASSET_ROW}<row>${" ".repeat(bytes)}</row>`),
    MEGABYTE / 16,
  ),
  fileEdge(
    "unpackedBytes",
    "expandsTooFar",
    "A small workbook that unpacks to just under and over 32 MB",
    spacious,
    MEGABYTE / 2,
  ),
  fileEdge(
    "unpackedRatio",
    "expandsTooFar",
    "A workbook that unpacks to 98 and 102 times its size",
    (ratio) => {
      const bytes = 2 * LIMITS.unpackedBytes;
      const book = spacious(bytes);
      return withParts(book, { noise: randomBytes(Math.round(bytes / ratio) - book.length) });
    },
    2,
  ),
  fileEdge(
    "wholeWorkbookBytes",
    "expandsTooFar",
    "An .xlsb that unpacks to just under and over 100 MB",
    (bytes) => {
      const book = workbook({ a: [HEADER.split(","), ["A1", "桌"]] }, { bookType: "xlsb" });
      return withParts(book, { noise: randomBytes(MEGABYTE), blank: Buffer.alloc(bytes - MEGABYTE) });
    },
    MEGABYTE,
  ),
  {
    name: "A row split into 1,000 assets, and one more",
    covers: ["piecesOfRow"],
    expected: ["done", "tooManyPieces"],
    prepare: (user) => async () => {
      const faultOf = async (pieces) => {
        const file = upload(`${HEADER},数量\nA1,桌,${pieces}`, { splitQuantities: true });
        return (await user.call(previewImport, file)).errors[0]?.kind ?? "done";
      };
      return [await faultOf(LIMITS.piecesOfRow), await faultOf(LIMITS.piecesOfRow + 1)];
    },
  },
  {
    name: "A sheet of 50 MB, read by two requests at once, and one over",
    covers: ["importBytes"],
    expected: ["done", "done", "importTooLarge"],
    async prepare(user) {
      const rows = Math.floor(LIMITS.importBytes / 4000) - 1;
      const row = (at) => `A${at},desk,`.padEnd(3999, "v");
      const under = await uploaded(user, `${HEADER},备注\n${lines(rows, row)}`);
      const over = multipart("a.csv", "a".repeat(LIMITS.importBytes + 1));
      return async () => [
        ...(await atOnce(2, () => send(user, previewImport, under))),
        await send(user, uploadSheet, over),
      ];
    },
  },
  {
    name: "The import command with 100,000 rows, beside the server",
    expected: ["exit 0"],
    prepare(user, { dataDir, folder }) {
      const file = join(folder, "register.csv");
      writeFileSync(file, execFileSync(process.execPath, [GENERATOR, "100000"], { maxBuffer: 2 ** 28 }));
      return async () => [await exitOf(["import", file, "--account", user.email, "--data-dir", dataDir])];
    },
  },
  {
    name: "A dry run of 1,048,575 rows, of one more, and of one in the last row of a sheet",
    covers: ["sheetRows"],
    expected: ["done", "tooManyCells", "done"],
    prepare(user) {
      const file = (rows) => `资产名称\n${"a\n".repeat(rows - 1)}`;
      const last = rawWorkbook(`${HEADER_ROW}<row r="${LIMITS.sheetRows}">${inline("A1")}${inline("桌")}</row>`);
      return readEach(user, [file(LIMITS.sheetRows), file(LIMITS.sheetRows + 1), last], {
        options: { generateCodes: true },
      });
    },
  },
  {
    name: "Restoring a backup that is cut short",
    expected: ["exit 1"],
    async prepare(_user, { folder }) {
      const flags = ["--data-dir", join(folder, "restored")];
      const file = join(folder, "cut.tagstock");
      await tagstock([
        "create-company",
        "--name",
        "a",
        "--email",
        "a@example.com",
        "--password",
        "青禾 a 1 horse",
        ...flags,
      ]);
      await tagstock(["backup", file, ...flags]);
      writeFileSync(file, readFileSync(file).subarray(0, -99));
      return async () => [await exitOf(["restore", file, ...flags])];
    },
  },
];
