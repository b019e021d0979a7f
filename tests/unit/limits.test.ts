import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { idList } from "../../web/common/api/fields.ts";
import { LIMITS, MEGABYTE, sizeText } from "../../web/common/limits.ts";
import { JsonShape } from "../../web/server/platform/http/json-shape.ts";
import { jsonPieces } from "../../web/server/platform/http/long-answers.ts";
import { withRoom } from "../../web/server/platform/work/room.ts";

/** The limits that each row of the manual's table states, in its order. */
const ROWS = {
  "A request's body": ["bodyBytes", "selectionBodyBytes", "publicBodyBytes"],
  "Its JSON": ["jsonValues", "jsonFields", "jsonDepth"],
  "A list in it, or a page": ["listLength", "ids"],
  "A search": ["pastedCharacters", "parameterFilters"],
  "A file in its JSON": ["base64Bytes"],
  "A client's silence": ["stallSeconds", "arrivalSeconds"],
  "Stopping the server": ["shutdownSeconds"],
  "A company's waiting files": ["waitingFiles"],
  "A spreadsheet to import": ["defaultImportBytes", "importBytes", "importSeconds", "importMemoryBytes"],
  "Its sheets": ["sheets", "sheetRows", "sheetColumns", "sheetCells", "sheetCharacters"],
  "A workbook, unpacked": ["unpackedRatio", "unpackedBytes", "sheetElementBytes", "wholeWorkbookBytes"],
  "Splitting quantities": ["piecesOfRow", "splitAssets"],
  "People in an import": ["staffSheetPeople", "staffSheetChanges", "importedNames"],
  "A picture": ["picturePixels", "wholePicturePixels", "pictureSide"],
  Fonts: ["fontBytes", "fonts"],
  "An attachment": ["attachmentBytes", "attachments", "attachmentOwners"],
  "A company's attachments": ["companyAttachmentBytes", "looseAttachments"],
  "A label template": ["templateBytes"],
  "Reading any other file": ["fileSeconds", "fileMemoryBytes"],
  "An asset's parameters": ["parameters", "parameterCharacters", "parameterBytes"],
  "A purchase, or copies": ["copies"],
  "An asset's parts": ["partDepth", "parts"],
  "Requests for approval": ["requestAssets", "openRequests"],
  "An operation": ["transactionAssets", "transactionCharacters"],
  "A bulk edit": ["bulkAssets", "bulkCharacters"],
  Departments: ["departments", "departmentDepth"],
  "Moving people": ["listLength"],
  "Merging departments": ["bulkAssets"],
  Locations: ["placeDepth", "placesAtOnce"],
  "Saved views": ["views", "viewBytes"],
  "Recurring tasks": ["plans", "plansOfOne", "tasksAtOnce"],
  "A print job": ["printAssets", "printLabels", "tagAssets"],
  "Shared printers": ["sharedPrinters", "queuedJobs"],
  "Channels for messages": ["channels"],
  "Another server's answer": ["outsideSeconds", "outsideAnswerBytes"],
  "Scans in one request": ["scans"],
  "A drawn signature": ["signaturePoints"],
  "A fault report": ["faultPhotos", "faultPhotoBytes", "openFaults"],
  "A report on paper": ["printedReportRows"],
};

function written(name) {
  if (name.endsWith("Bytes")) return sizeText(LIMITS[name]);
  return LIMITS[name].toLocaleString("en") + (name.endsWith("Seconds") ? " s" : "");
}

test("the manual's table states every limit as the code has it", () => {
  const manual = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const rows = [...manual.matchAll(/^\| (.+?) +\| (.+) \|$/gm)].slice(2);
  const stated = rows.map(([, what, limit]) => [what, limit.match(/\b\d+(,\d{3})*( [kM]B| s\b)?/g)]);
  expect(stated).toEqual(Object.entries(ROWS).map(([what, names]) => [what, names.map(written)]));
  expect(new Set(Object.values(ROWS).flat())).toEqual(new Set(Object.keys(LIMITS)));
});

test("the shape of JSON is counted outside its texts, wherever the body is cut", () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'"\\[]{}:,资') });
  const faultOf = (text, depth, cut) => {
    const bytes = Buffer.from(`[${JSON.stringify(text)},${"[".repeat(depth - 1)}${"]".repeat(depth)}`);
    const shape = new JsonShape();
    try {
      for (const piece of [bytes.subarray(0, cut), bytes.subarray(cut)]) shape.add(piece);
    } catch ({ code }) {
      return code;
    }
  };
  fc.assert(
    fc.property(tricky, fc.nat(30), (text, cut) => {
      expect(faultOf(text, LIMITS.jsonDepth, cut)).toBeUndefined();
      expect(faultOf(text, LIMITS.jsonDepth + 1, cut)).toBe("nestedTooDeeply");
    }),
    { seed: 16 },
  );
});

test("a list of ids is never cut short in silence, and has one fault at most", () => {
  expect(idList.parse(",1,,2*****3,")).toEqual([1, 2, 3]);
  expect(idList.parse(`,${"7,,".repeat(LIMITS.ids)}`)).toHaveLength(LIMITS.ids);
  expect(idList.safeParse(`,${"7,,".repeat(LIMITS.ids + 9)}`).error.issues).toMatchObject([{ code: "too_big" }]);
  expect(idList.safeParse([1, ...Array(9999).fill(-1)]).error.issues).toMatchObject([{ path: [1] }]);
});

test("an answer in pieces is the same JSON", async () => {
  const rows = Array.from({ length: 501 }, (_, id) => ({ id }));
  for (const answer of [rows, { gone: undefined, a: null, b: { rows, at: [1] }, rows }]) {
    const pieces = [];
    for await (const piece of jsonPieces(answer)) pieces.push(piece);
    expect(pieces.length).toBeGreaterThan(3);
    expect(pieces.join("")).toBe(JSON.stringify(answer));
  }
});

test("large requests wait for memory, behind their own company's alone, and give up their place", async () => {
  const started = [];
  const ends = {};
  const ask = (name, companyId, megabytes, signal) =>
    withRoom({ companyId, signal }, megabytes * MEGABYTE, () => {
      started.push(name);
      return new Promise((resolve) => (ends[name] = resolve));
    });
  const leaving = new AbortController();
  const all = [ask("first", 1, 30), ask("left", 1, 30, leaving.signal).catch(() => {}), ask("second", 1, 30)];
  all.push(ask("small", 1, 0.01), ask("other", 2, 30));
  await setImmediate();
  expect(started.sort()).toEqual(["first", "other", "small"]);
  leaving.abort();
  await setImmediate();
  ends.first();
  await setImmediate();
  expect(started.slice(3)).toEqual(["second"]);
  for (const end of Object.values(ends)) end();
  await Promise.all(all);
});
