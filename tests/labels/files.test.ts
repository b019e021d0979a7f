import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeError, openLabel, parseLabel, saveLabel } from "../../web/common/labels/node.ts";
import { hasSamples, sample } from "../support/samples.ts";
import { scan } from "../support/scan.ts";
import { documents } from "./arbitrary.ts";
import { faults, reference, sameDots, template } from "./support.ts";

const refusal = (file) =>
  parseLabel(file).then(
    () => expect.fail("it was read"),
    (error) => error,
  );

describe("reading", () => {
  test("aliases, attributes and both spellings of booleans", async () => {
    const document = await parseLabel(
      `<LabelPrintAPI name="甲" direction="1"><templateId>X</templateId><horizontalOffset>1.5</horizontalOffset>
       <printStrength>9</printStrength><printSpeed>255</printSpeed><flagLabel>YES</flagLabel><labelWidth>0</labelWidth>
       <Page><STRING print="no" locked="True" dataName="名称" fontFamily="宋体"><content> 007
</content><fontStyle>0x05</fontStyle><lineSpace>1_5</lineSpace></STRING>
       <Circle/><Photo imageTile="yes"/><Time timeFormat="HH:mm" hourDiff="2"/>
       <Barcode barcodeType="EAN13" fontHeight="2" textHeight="3"/>
       <Table rowCount="2" col="1" rowHeight="4,6" group="2,1,1,1;"/></Page></LabelPrintAPI>`,
    );
    expect(document).toMatchObject({
      labelName: "甲",
      templateId: "X",
      printOrientation: 90,
      printHorOffset: 1.5,
      printDarkness: 9,
      printSpeed: null,
      isFlagLabel: true,
      labelWidth: 40,
      labelHeight: 30,
      extra: [],
      elements: [
        { kind: "text", printing: false, lockMovement: true, dataColumnName: "名称", content: " 007\n" },
        { kind: "rectangle", shape: "circle", width: 15, height: 5 },
        { kind: "image", tile: true, colorMode: "halftone", threshold: 128 },
        { kind: "date", dateFormat: "", timeFormat: "HH:mm", hourOffset: 2 },
        { kind: "barcode", symbology: "ean13", fontHeight: 3, flags: 2 },
        { kind: "table", rows: 2, cols: 1, height: 11.5, group: [{ row: 0, col: 0, rowSpan: 2, colSpan: 1 }] },
      ],
    });
    expect(document.elements[0]).toMatchObject({
      fontName: "宋体",
      fontStyle: 5,
      lineSpace: { unit: "lines", value: 1.5 },
    });
  });

  test("JSON with numbers and booleans as text", async () => {
    const cells = [{ layerClass: "Text", content: 12, antiColor: "yes" }];
    const page = [{ layerClass: "Table", x: "1.5", rows: "1", cols: 1, colWidth: "8.000", cells }];
    const document = await parseLabel(JSON.stringify({ layerClass: "LPAPI", labelWidth: "50", margin: [1, 2], page }));
    expect(document).toMatchObject({ labelWidth: 50, margin: [1, 2] });
    expect(document.elements).toMatchObject([{ x: 1.5, cells: [{ content: "12", antiColor: true }] }]);
  });

  test("a JSON number keeps all its digits", async () => {
    const epc = "300833829999000000000017";
    const document =
      await parseLabel(`{"labelName": "\\"${epc}", "labelWidth": 50.${epc}, "dataFile": [{"EPC": ${epc}}],
      "Page": [{"layerClass": "Barcode", "content": ${epc}}]}`);
    expect(document).toMatchObject({
      labelName: `"${epc}`,
      dataFile: `[{"EPC":"${epc}"}]`,
      elements: [{ content: epc }],
    });
    expect(document.labelWidth).toBeCloseTo(50.3);
  });

  test("a cell's type is its tag, or else its cellType", async () => {
    const cells = '<Cell cellType="Picture"/><Text cellType="Qrcode"/><Cell cellType="Table"/>';
    const [table] = (await parseLabel(template(`<Table><Cells>${cells}</Cells></Table>`))).elements;
    expect(table.cells.map(({ kind }) => kind)).toEqual(["image", "text", "unknown"]);
  });

  test.each(["UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "GBK"])(
    "%s, whatever the declaration says",
    async (encoding) => {
      const bytes = execFileSync("iconv", ["-f", "UTF-8", "-t", encoding], { input: reference });
      expect(await parseLabel(bytes)).toEqual(await parseLabel(reference));
    },
  );

  test.each([
    ["ISO-8859-2", "ISO-8859-2", "Łódź"],
    ["UTF-8", "GBK", "桌"],
    ["ANSI", "GBK", "桌"],
  ])("declared as %s and saved as %s, with one word that is not English", async (declared, encoding, labelName) => {
    const input = `<?xml version="1.0" encoding="${declared}"?><LPAPI><labelName>${labelName}</labelName></LPAPI>`;
    const bytes = execFileSync("iconv", ["-f", "UTF-8", "-t", encoding], { input });
    expect(await parseLabel(bytes)).toMatchObject({ labelName });
  });

  test("a byte order mark", async () => {
    for (const file of [`\ufeff${reference}`, Buffer.from(`\ufeff${reference}`)]) {
      expect(await parseLabel(file)).toEqual(await parseLabel(reference));
    }
  });

  test("an opened file gives its name, unless that is a UUID, and gets a new id", async () => {
    const named = await parseLabel(reference, { fileName: "C:\\标签\\仓库.wdfx" });
    const unnamed = await parseLabel(reference, { fileName: "6b1f0c52-7d0e-4c57-9a41-3e5d2b8c7f10.wdfx" });
    expect([named.labelName, unnamed.labelName]).toEqual(["仓库", "固定资产 50x30"]);
    expect(named.templateId).toMatch(/^[0-9A-F]{8}-[0-9A-F]{4}-4[0-9A-F]{3}-[89AB][0-9A-F]{3}-[0-9A-F]{12}$/);
    expect(named.templateId).not.toBe(unnamed.templateId);
  });
});

describe("refusals", () => {
  test.each([
    ['<LPAPI version="1.6"><contents><WdPage/></contents></LPAPI>', "otherFormat", /Labelife/],
    ["<BarTender/>", "otherFormat", /BarTender/],
    [Buffer.from("%PDF-1.4\n%\xff\xff\n", "latin1"), "otherFormat", /PDF/],
    [Buffer.from("PK\x03\x04\xff\xff", "latin1"), "otherFormat", /ZIP/],
    [Buffer.from("<LPAPI><labelName>\xff\xff</labelName></LPAPI>", "latin1"), "malformed", /not UTF-8/],
    ['<label width="40"/>', "notATemplate", /<label>/],
    ['{"name": "tagstock"}', "notATemplate", /layerClass/],
    ["", "notATemplate", /empty/],
    [reference.slice(0, 900), "malformed", /damaged/],
    ["<LPAPI>\n<a></b></LPAPI>", "malformed", /2:4/],
    ['{"layerClass": "LPAPI", "Page": [7]}', "malformed", /Page/],
    ['<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><LPAPI>&c;</LPAPI>', "malformed", /DOCTYPE/],
    [`<LPAPI>${"<a>".repeat(100_000)}`, "tooLarge", /deep/],
    [`{"a": ${"[".repeat(100_000)}`, "tooLarge", /deep/],
    [template("<Line/>".repeat(5001)), "tooLarge", /5000 elements/],
    [`<LPAPI>${"<a/>".repeat(400_000)}</LPAPI>`, "tooLarge", /values/],
    [new Uint8Array(17 << 20), "tooLarge", /16 MB/],
  ])("%#", async (file, code, cause) => {
    const error = await refusal(file);
    expect(error).toMatchObject({ name: "LabelError", code, message: expect.stringMatching(cause) });
    expect(describeError(error, "zh")).toMatch(/\p{Script=Han}/u);
  });
});

describe("saving", () => {
  const odd = `<LPAPI templateID="A" maker="me"><future>1</future><future>2</future><gapType>77</gapType>
    <nested xmlns:v="urn:v" v:a="&lt;"><b>x &amp; y</b></nested><Page><Text content="old"/></Page>
    <Page><Sparkle glow="3">hello<x>1</x></Sparkle><Barcode><type>99</type><content>1</content></Barcode></Page></LPAPI>`;

  test("keeps what is not understood, through both forms", async () => {
    const document = await parseLabel(odd);
    const xml = await saveLabel(await parseLabel(await saveLabel(document, "json")));
    expect(await parseLabel(xml)).toEqual(document);
    for (const kept of ['maker="me"', "<future>1<", "<future>2<", "<gapType>77<", "<b>x &amp; y</b>", '"urn:v"']) {
      expect(xml).toContain(kept);
    }
    for (const kept of ['content="old"', '<Sparkle glow="3">', "hello", "<type>99<"]) expect(xml).toContain(kept);
  });

  test("keeps comments, and the attributes of lists and of other namespaces", async () => {
    const document = await parseLabel(`<!--top--><LPAPI xmlns:v="urn:v" v:by="me"><future>1<!--in--></future>
      <Page id="p&amp;1"><!-- the name --><Text><!--own--></Text><Table><Cells kind="a"><Text/><!--end--></Cells></Table></Page>
      <deep><a><!--below--></a></deep></LPAPI>`);
    const xml = await saveLabel(await parseLabel(await saveLabel({ ...document, templateId: "A" }, "json")));
    expect(await parseLabel(xml)).toEqual({ ...document, templateId: "A" });
    expect(xml).toMatch(/<Text>\s+<!-- the name -->\s+<!--own-->/);
    for (const kept of [
      "<!--top-->",
      "<!--in-->",
      "<!--end-->",
      "<a><!--below--></a>",
      '<Page id="p&amp;1">',
      '<Cells kind="a">',
      '{urn:v}by">"me"',
    ]) {
      expect(xml).toContain(kept);
    }
  });

  test("keeps elements outside a Page and content with tags, and says that they are not drawn", async () => {
    const misplaced = await openLabel('<LPAPI><Pages><Page><Text content="A"/></Page></Pages></LPAPI>');
    expect(await saveLabel(misplaced.document)).toContain('<Text content="A"');
    expect((await misplaced.renderPage()).warnings).toMatchObject([
      { severity: "error", message: expect.stringContaining("<Page>") },
    ]);
    const tagged = await openLabel(template("<Text><content>a<br/>b</content></Text>"));
    expect(faults(await tagged.renderPage())).toEqual(["badProperty@0"]);
    expect(faults(await (await openLabel("<LPAPI><notes><by>me</by></notes></LPAPI>")).renderPage())).toEqual([]);
  });

  test("keeps the attributes of properties that it knows", async () => {
    const document = await parseLabel(`<LPAPI templateID="A"><labelWidth unit="mm">50<!--wide--></labelWidth>
      <name lang="zh" by="&lt;me">甲</name><printScale was="2">1</printScale><gapType by="me">77</gapType>
      <Page><Text><content xml:space="preserve" lang="en"> A</content></Text></Page></LPAPI>`);
    expect(document).toMatchObject({ labelWidth: 50, labelName: "甲", elements: [{ content: " A" }] });
    const xml = await saveLabel(await parseLabel(await saveLabel(document, "json")));
    expect(await parseLabel(xml)).toEqual(document);
    for (const kept of [
      '<labelWidth unit="mm">50.000<',
      "<!--wide-->",
      '<labelName by="&lt;me" lang="zh">甲<',
      '<printScale was="2">',
      '<gapType by="me">77<',
      '<content lang="en"> A<',
      "preserve",
    ]) {
      expect(xml).toContain(kept);
    }
    const escaped = { ...document, labelName: "\x1d" };
    expect(await parseLabel(await saveLabel(escaped))).toEqual(escaped);
  });

  test("a comment cannot end itself and add markup", async () => {
    const document = await parseLabel(
      JSON.stringify({ layerClass: "LPAPI", templateID: "A", "#comment": "--><labelWidth>9</labelWidth><!--" }),
    );
    expect(await parseLabel(await saveLabel(document))).toEqual(document);
  });

  test("says what it cannot use, and draws no other symbology instead", async () => {
    const page = await (await openLabel(odd)).renderPage();
    expect(faults(page)).toEqual(["badProperty@label", "unknownElement@0", "badProperty!@1"]);
  });

  test("an unreadable value goes once the property is set", async () => {
    const xml = await saveLabel({ ...(await parseLabel(odd)), gapType: "blackMark" });
    expect(xml.match(/<gapType>\d+/g)).toEqual(["<gapType>3"]);
  });

  test("unknown JSON values keep their types, also through XML", async () => {
    const unknown = { "a b": [1, { c: null }], count: 5, on: true };
    const document = await parseLabel(JSON.stringify({ layerClass: "LPAPI", ...unknown }));
    expect(JSON.parse(await saveLabel(await parseLabel(await saveLabel(document)), "json"))).toMatchObject(unknown);
  });

  test("writes the vendor's spellings in each dialect", async () => {
    const document = await parseLabel(reference);
    expect(await saveLabel(document)).toContain("<printing>yes</printing>");
    const xml = await saveLabel({ ...document, version: "1.4" });
    expect(xml).toMatch(/^<\?xml version="1.0" encoding="UTF-8" standalone="yes"\?>\n<LPAPI>\n {4}<templateID>/);
    for (const text of ["<printing>true<", "<lineSpace>1_0<", "<fontStyle>0x0<", "<colWidth>6.625,27.625<"]) {
      expect(xml).toContain(text);
    }
    expect(xml.slice(xml.indexOf("<Cells>"), xml.indexOf("</Cells>"))).not.toContain("<x>");
  });

  test("changes neither the document nor a dot", async () => {
    const now = "2026-03-01";
    const property = fc.asyncProperty(await documents(), async (document) => {
      const page = await (await openLabel(document, { now })).renderPage();
      for (const format of ["wdfx", "json"] as const) {
        const saved = await saveLabel(document, format);
        expect(await parseLabel(saved)).toEqual(document);
        expect(sameDots(await (await openLabel(saved, { now })).renderPage(), page)).toBe(true);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe.skipIf(!hasSamples)("the vendor's own files", () => {
  const byValue = (text) => text.replace(/\d+\.\d+/g, Number);
  const leaves = (xml) =>
    [...xml.matchAll(/<(\w+)>([^<]*)<\/\1>/g)].map(([, name, text]) => `${name}=${byValue(text)}`);

  test.each([
    ["ogopogo-employee-tag", 320, 240, "Alptraum%%%ID%%%Technologies"],
    ["ogopogo-small-item-tag", 320, 240, "%%%ID%%%"],
    ["ohmstash-box-v2", 240, 120, "BOX-0148"],
  ])("%s opens with no warning, scans, and a save keeps each value", async (name, width, height, code) => {
    const xml = readFileSync(sample(`templates/${name}.wdfx`), "utf8");
    const page = await (await openLabel(xml)).renderPage();
    expect(page).toMatchObject({ width, height, warnings: [] });
    expect(await scan(page)).toEqual([code]);
    const saved = leaves(await saveLabel(await parseLabel(xml)));
    for (const leaf of leaves(xml)) {
      expect(saved).toContain(leaf);
      saved.splice(saved.indexOf(leaf), 1);
    }
  });
});
