import { beforeAll, expect, test } from "vitest";
import { listAssets } from "../../web/common/assets/query.ts";
import { openLabel } from "../../web/common/labels/node.ts";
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
