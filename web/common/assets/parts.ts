// An asset can be a part of another, its whole. While the two are together, the part goes wherever the whole goes.
import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { LIMITS } from "../limits.ts";
import { asset } from "./query.ts";

const member = asset
  .pick({
    id: true,
    revision: true,
    assetCoding: true,
    assetName: true,
    serial: true,
    status: true,
    missingDate: true,
    affiliatedDept: true,
    deptLabel: true,
    affiliatedStaff: true,
    StaffName: true,
    depositSite: true,
  })
  .extend({ isApart: z.boolean().describe("Part and whole differ in status, holder or place") });
export type Member = z.output<typeof member>;

export const assetParts = endpoint({
  method: "GET",
  path: "/api/Asset/Parts",
  summary: "The asset that this one is a part of, and its own parts, as far as the user may see them",
  access: "user",
  input: z.object({ assetId: id }),
  output: z.object({ whole: member.nullable(), parts: z.array(member) }),
});

export const setWhole = endpoint({
  method: "POST",
  path: "/api/Asset/Parts",
  summary: "Make assets parts of another, whose holder and place they take; or, with null, parts of none",
  access: [Permission.editAsset],
  input: z.object({
    parentId: id.nullable(),
    parts: z
      .array(z.object({ id, revision: id.optional() }))
      .min(1)
      .max(LIMITS.parts),
  }),
  output: noOutput,
});

export const partErrors = defineErrors({
  partOfItself: {
    zh: "资产不能是它自己或其部件的部件",
    en: "An asset cannot be a part of itself, or of one of its own parts",
  },
  partsTooDeep: {
    zh: `资产连同其部件最多 ${LIMITS.partDepth} 层`,
    en: `An asset and its parts have at most ${LIMITS.partDepth} levels`,
  },
  tooManyParts: {
    zh: `一项资产各层的部件合计最多 ${LIMITS.parts} 项`,
    en: `An asset has at most ${LIMITS.parts} parts, on all levels together`,
  },
});

/** These ids, and those of their parts on all levels, as far as `links` has them. */
export function withTheirParts(
  ids: readonly number[],
  links: readonly { id: number; parentId: number | null }[],
): number[] {
  const all = new Set(ids);
  for (let level = 1; level < LIMITS.partDepth; level++) {
    for (const { id, parentId } of links) if (parentId !== null && all.has(parentId)) all.add(id);
  }
  return [...all];
}
