import { beforeAll, expect, test } from "vitest";
import { listAssets } from "../../web/common/assets/query.ts";
import { openLabel } from "../../web/common/labels/node.ts";
import { printableArea } from "../../web/common/labels/printable.ts";
import { findModel, profileFor, rollsOf } from "../../web/common/plugin/catalogue.ts";
import { hasInkOutside } from "../../web/common/plugin/head.ts";
import { freezeBatch } from "../../web/common/printing/api.ts";
import { codeColumns, rowMaker } from "../../web/common/printing/bindings.ts";
import { bindColumns, sourcesOf, templateColumns } from "../../web/common/printing/choices.ts";
import { COMPANY } from "../../web/server/features/demo/catalogue.ts";
import { fillDemo } from "../../web/server/features/demo/fill.ts";
import { GENERAL_TEMPLATES } from "../../web/server/features/templates/general/index.ts";
import { scan } from "../support/scan.ts";
import { startTestServer } from "../support/server.ts";

let assets = [];
let parameterNames = [];
beforeAll(async () => {
  const server = await startTestServer();
  const admin = await server.newCompany(COMPANY);
  await admin.scope.write(fillDemo);
  ({ assets } = await admin.call(listAssets));
  ({ parameterNames } = await admin.call(freezeBatch, { selection: { filter: {} } }));
  return () => server.close();
});

/** Before the public address is set a link is the bare code; with it, the QR code is far denser. */
const SETUPS = [
  { dpi: 203, publicAddress: "", every: 1 },
  { dpi: 203, publicAddress: "https://assets.greenfield.example", every: 5 },
  { dpi: 300, publicAddress: "http://192.168.100.200:8080", every: 10 },
  { dpi: 300, publicAddress: "", every: 10 },
];

/** Those that are cut to a roll are many, so they meet a sample of the assets, at their printers' resolutions. */
function setupsOf({ stock, name }) {
  if (!stock) return SETUPS;
  const own = { brother: [name.includes("TZe") ? 180 : 300], dymo: [300], niimbot: [203] }[stock] ?? [203, 300];
  return own.flatMap((dpi) => SETUPS.slice(0, 2).map((setup) => ({ ...setup, dpi, every: 100 })));
}

/** Every nth asset, and those with the longest values, which are the first not to fit. */
function sampleOf(every) {
  const longest = ["assetName", "DeptName", "StaffName", "assetCoding"].flatMap((key) =>
    assets.toSorted((a, b) => b[key].length - a[key].length).slice(0, 2),
  );
  return assets.filter((asset, at) => at % every === 0 || longest.includes(asset));
}

test.each(GENERAL_TEMPLATES)(
  "$name passes preflight on every asset of the demo company, with no question",
  async (template) => {
    const { content, language } = template;
    for (const { dpi, publicAddress, every } of setupsOf(template)) {
      const probe = await openLabel(content);
      probe.close();
      const fields = bindColumns(templateColumns(probe), parameterNames, []);
      expect(fields.filter(({ doubt }) => doubt)).toEqual([]);
      const bindings = sourcesOf(fields);
      const label = await openLabel(content, { dpi, codeColumns: codeColumns(bindings) });
      const chosen = sampleOf(every);
      const rows = chosen.map(rowMaker(bindings, { companyName: COMPANY, publicAddress, language }));
      const { pages, findings } = await label.preflight(rows);
      const read = await scan(await label.renderPage(rows[0]));
      expect(read.length > 0).toBe(/<(Qrcode|Barcode)>/.test(content));
      expect(read.filter((text) => !text.endsWith(chosen[0].assetCoding))).toEqual([]);
      label.close();
      expect(pages).toBeGreaterThan(template.stock ? 20 : 100);
      expect(
        findings.map(
          ({ warning, pages }) =>
            `${dpi} dpi, element ${warning.element}/${warning.cell}, ${pages.length} rows: ${warning.message}`,
        ),
      ).toEqual([]);
    }
  },
);

const MODELS = { DK: ["QL-820NWB"], TZe: ["PT-P750W", "PT-P900W"], DYMO: ["450", "550"], NIIMBOT: ["D110"] };

test("a template for a maker's roll has all its boxes where that roll takes ink", async () => {
  const forRolls = GENERAL_TEMPLATES.filter(
    ({ stock, language }) => language === "en" && /^(bro|dymo|niim)/.test(stock),
  );
  expect(forRolls.length).toBeGreaterThan(10);
  for (const { name, size, content } of forRolls) {
    for (const model of MODELS[Object.keys(MODELS).find((word) => name.includes(word))].map(findModel)) {
      const rolls = rollsOf(model);
      const roll =
        rolls.find(({ id }) => name.includes(id)) ??
        rolls.find(({ widthMm, lengthMm }) => widthMm === size[1] && (lengthMm ?? size[0]) === size[0]);
      const label = await openLabel(content, { dpi: model.dpi });
      const area = await printableArea(profileFor(model, roll.id), label);
      const [width, height] = [area.widthMm ?? size[0], area.heightMm ?? size[1]];
      const isOutside = (box) =>
        Math.min(box.x, size[0] - box.x - box.width) < (size[0] - width) / 2 ||
        Math.min(box.y, size[1] - box.y - box.height) < (size[1] - height) / 2;
      expect(label.document.elements.filter(isOutside), `${name} on ${model.id}`).toEqual([]);
      const [head, length] = [width, height].map((mm) => Math.round(mm * label.dotsPerMm));
      expect(hasInkOutside(head, await label.renderPage(), length), `${name} on ${model.id}`).toBe(false);
      label.close();
    }
  }
});
