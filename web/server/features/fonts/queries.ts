import type { CompanyFont } from "../../../common/fonts/api.ts";
import type { Scope } from "../../platform/scope/scope.ts";

export async function currentFonts(scope: Scope): Promise<CompanyFont[]> {
  const rows = await scope
    .select("fonts")
    .select(["hash", "family", "bold", "italic", "weight", "size"])
    .where("removedAt", "is", null)
    .orderBy("family")
    .orderBy("weight")
    .orderBy("italic")
    .execute();
  return rows.map((row) => ({ ...row, bold: row.bold === 1, italic: row.italic === 1 }));
}
