import { expect, test } from "vitest";
import { fontFile, listFonts, removeFont, styleName, uploadFont } from "../../web/common/fonts/api.ts";
import { openLabel } from "../../web/common/labels/node.ts";
import { hostOptions } from "../../web/common/printing/labels.ts";
import { fonts } from "../../web/server/features/fonts/index.ts";
import { fontStyles } from "../../web/server/migrations/font-styles.ts";
import { SchemaBuilder } from "../../web/server/platform/db/schema-builder.ts";
import { onBothDatabases } from "../support/databases.ts";
import { fontNamed } from "../support/fonts.ts";
import { wdfx } from "../support/print-jobs.ts";

const upload = (bytes) => ({ fileData: bytes.toString("base64") });
const FONT = fontNamed("Greenfield Std");

onBothDatabases("a company's fonts", (server) => {
  test("are named by their files, served byte for byte, and never replaced in silence", async () => {
    const admin = await server.newCompany();
    const regular = await admin.call(uploadFont, upload(FONT));
    const bold = await admin.call(uploadFont, upload(fontNamed("Greenfield Std", { bold: true })));
    expect([regular, bold]).toMatchObject([
      { family: "Greenfield Std", bold: false, size: FONT.length },
      { family: "Greenfield Std", bold: true },
    ]);
    expect(await admin.call(uploadFont, upload(FONT))).toEqual(regular);
    expect((await admin.send(uploadFont, upload(fontNamed("GREENFIELD STD")))).error).toBe("fontTaken");
    expect(await admin.call(listFonts)).toEqual([regular, bold]);
    expect(FONT.equals(await admin.call(fontFile, { hash: regular.hash }))).toBe(true);
  });

  test("make a family of their styles, whose regular prints whichever came first", async () => {
    const admin = await server.newCompany();
    for (const style of ["400Regular_Italic", "300Light", "400Regular"]) {
      await admin.call(uploadFont, upload(fontNamed("Greenfield Std", { style })));
    }
    const family = await admin.call(listFonts);
    expect(family.map((font) => styleName(font).en)).toEqual(["Light", "Regular", "Regular italic"]);

    const text = "<Text><width>40</width><fontName>Greenfield Std</fontName><content>Asset</content></Text>";
    async function dotsWith(fonts) {
      const label = await openLabel(wdfx(text), hostOptions(fonts, { font: (hash) => admin.call(fontFile, { hash }) }));
      return (await label.renderPage().finally(() => label.close())).bits.join();
    }
    expect(await dotsWith(family)).toBe(await dotsWith([family[1]]));
    expect(await dotsWith(family)).not.toBe(await dotsWith([family[0]]));
  });

  test("that were uploaded before the upgrade get their styles from their files", async () => {
    const admin = await server.newCompany();
    const font = await admin.call(uploadFont, upload(fontNamed("Greenfield Std", { style: "300Light_Italic" })));
    await admin.scope.write(async (tx) => {
      await tx.update("fonts").set({ italic: 0, weight: 400 }).execute();
      // The columns and the index are there already.
      const schema = new SchemaBuilder(tx.db, tx.dialect);
      await fontStyles(Object.assign(schema, { column: async () => {}, index: async () => {} }));
    });
    expect(await admin.call(listFonts)).toEqual([{ ...font, italic: true, weight: 300 }]);
  });

  test("refuse what is no font, or only the start of one", async () => {
    const admin = await server.newCompany();
    for (const bytes of [
      Buffer.alloc(0),
      Buffer.from("编号,名称\n"),
      FONT.subarray(0, 300),
      FONT.subarray(0, FONT.length / 2),
    ]) {
      expect((await admin.send(uploadFont, upload(bytes))).error, `${bytes.length} bytes`).toBe("notAFont");
    }
    expect(await admin.call(listFonts)).toEqual([]);
  });

  test("outlive their removal by 30 days, for jobs that were begun with them", async () => {
    const admin = await server.newCompany();
    const { hash } = await admin.call(uploadFont, upload(FONT));
    await admin.call(removeFont, { hash });
    await fonts.upkeep(server);
    expect([await admin.call(listFonts), (await admin.send(fontFile, { hash })).http]).toEqual([[], 200]);

    await admin.scope.write((tx) =>
      tx
        .update("fonts")
        .set({ removedAt: Date.now() - 31 * 86_400_000 })
        .execute(),
    );
    await fonts.upkeep(server);
    expect((await admin.send(fontFile, { hash })).http).toBe(404);
  });
});
