import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id, optional, paging, revision, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { price } from "../api/prices.ts";
import { TEXT_LIMITS } from "../assets/model.ts";
import { assetMove, ownChange } from "../assets/moves.ts";
import { LIMITS } from "../limits.ts";

export const placeErrors = defineErrors({
  placeNameEmpty: { zh: "请输入地点名称", en: "Please enter the location's name" },
  placeExists: { http: 409, zh: "已有地点“{{path}}”。", en: "There is already a location “{{path}}”." },
  placeWouldMerge: {
    http: 409,
    zh: "已有地点“{{path}}”。如果两者是同一个地方，请合并它们。",
    en: "There is already a location “{{path}}”. If the two are the same, merge them.",
  },
  noPlaceToMergeInto: { http: 409, zh: "没有地点“{{path}}”。", en: "There is no location “{{path}}”." },
  placeUnchanged: { zh: "它已经是“{{path}}”。", en: "It is “{{path}}” already." },
  placeUnderItself: {
    zh: "不能把地点移到或并入它自己或它的下级地点。",
    en: "A location cannot be moved or merged into itself or a location below it.",
  },
  placeTooDeep: { zh: "地点层级不能超过 {{limit}} 级。", en: "Locations cannot be more than {{limit}} levels deep." },
  placePathTooLong: {
    zh: "“{{path}}”超过了 {{limit}} 个字符。",
    en: "“{{path}}” is longer than {{limit}} characters.",
  },
  tooManyPlacesAtOnce: {
    zh: "一次最多改动 {{limit}} 个地点。请先分别移动它的下级地点。",
    en: "At most {{limit}} locations can change at once. Move some of those below it first.",
  },
  placeHoldsAssets: {
    http: 409,
    zh: "“{{path}}”及其下级地点还有 {{count}} 项资产（含已报废的和回收站中的）。请先搬走它们，或把它并入别的地点。",
    en: "“{{path}}” and the locations below it still hold {{count}} {{count|asset|assets}}, scrapped and deleted ones included. Move them first, or merge it into another location.",
  },
  placesBusy: {
    http: 409,
    zh: "正在导入资产或更新地点，请稍后再试。",
    en: "An import or another change of locations is under way. Try again when it has finished.",
  },
});

const placeName = z.object({
  id: z.number(),
  name: z.string(),
  path: z.string().describe("The names from the top down. As a depositSite, it puts an asset here"),
});
export type PlaceName = z.output<typeof placeName>;

const place = placeName.extend({
  parentId: z.number().nullable(),
  assetCount: z.number().describe("The user's assets here and below, without the scrapped"),
  placeCount: z.number().describe("The places directly below it"),
});
export type Place = z.output<typeof place>;

const mayChange = z.boolean().describe("The user may add, rename, move, merge and delete places");

export const listPlaces = endpoint({
  method: "GET",
  path: "/api/Place/List",
  summary: "The places under one, or at the top. A user with a scope sees those that hold assets of it",
  access: "user",
  input: z.object({
    parentId: optional(id),
    keyword: optional(text(TEXT_LIMITS.location)).describe("Searches the paths of all levels instead"),
    ...paging,
  }),
  output: z.object({ placeCount: z.number(), places: z.array(place), mayChange }),
});

export const suggestPlaces = endpoint({
  method: "GET",
  path: "/api/Place/Suggest",
  summary: "A few places whose paths hold these words, and the one that the whole text names",
  access: "user",
  input: z.object({ text: optional(text(TEXT_LIMITS.location)) }),
  output: z.object({
    places: z.array(placeName),
    named: placeName.nullable(),
    renamed: placeName.optional().describe("Where it names none: the place that last had this path"),
    isNew: z.boolean().describe("The text would make a place. Never told to a user with a scope"),
  }),
});

export const placeLabels = endpoint({
  method: "GET",
  path: "/api/Place/Labels",
  summary: `What each place's label stands for, merged ones too, for a counter's own copy. ${LIMITS.listLength} to a page`,
  access: "user",
  input: z.object({ after: id.default(0) }),
  output: z.object({ places: z.array(placeName.pick({ id: true, path: true })) }),
});

export const placeDetails = endpoint({
  method: "GET",
  path: "/api/Place",
  summary: "One place. The id of one that was merged gives the place that it is now",
  access: "user",
  input: z.object({ id }),
  output: place.extend({
    above: z.array(placeName).describe("From the top down"),
    ownAssetCount: z.number().describe("Without those of the places below"),
    buyPrice: price.describe("Of the assets in assetCount"),
    revision: z.string(),
    mayChange,
  }),
});
export type PlaceDetails = z.output<typeof placeDetails.output>;

const placeMove = assetMove.extend({
  fromPlaceId: z.number().nullable(),
  from: z.string().describe("As it was written then"),
  toPlaceId: z.number().nullable(),
  to: z.string(),
});
export type PlaceMove = z.output<typeof placeMove>;

export const placeHistory = endpoint({
  method: "GET",
  path: "/api/Place/History",
  summary: "The assets that came to or left a place and those below it, and its own changes, newest first",
  access: "user",
  input: z.object({ id, ...paging }),
  output: z.object({
    moveCount: z.number(),
    moves: z.array(placeMove),
    changes: z.array(ownChange),
  }),
});

/** These change what every department reads, so they also need a scope of all assets. */
const access = [Permission.organization];

export const addPlace = endpoint({
  method: "POST",
  path: "/api/Place",
  summary: "Add a place by its path, with those above it that are missing",
  access,
  input: z.object({ path: text(TEXT_LIMITS.location), parentId: optional(id).describe("Where the path starts") }),
  output: z.object({ id: z.number() }),
});

export const deletePlace = endpoint({
  method: "DELETE",
  path: "/api/Place",
  summary: "Delete a place and those below it. Refused while they hold assets",
  access,
  input: z.object({ id, revision }),
  output: noOutput,
});

export const PLACE_CHANGES = ["rename", "move", "merge"] as const;
export type PlaceChangeKind = (typeof PLACE_CHANGES)[number];

const placeChange = z.object({
  id,
  kind: z.enum(PLACE_CHANGES),
  to: text(TEXT_LIMITS.location).describe(
    "To rename, the new name. To move, the path of the new parent, or blank for the top. To merge, the other's path",
  ),
});
export type PlaceChange = z.output<typeof placeChange>;

export const previewPlaceChange = endpoint({
  method: "POST",
  path: "/api/Place/Preview",
  summary: "What renaming, moving or merging a place would do",
  access,
  readOnly: true,
  input: placeChange,
  output: z.object({
    assetCount: z.number().describe("Whose depositSite changes, scrapped ones included"),
    placeCount: z.number(),
    places: z.array(z.object({ from: z.string(), to: z.string(), merges: z.boolean() })).describe("The first 50"),
    revision: z.string().describe("Of the places that it reads and changes"),
  }),
});
export type PlaceChangePreview = z.output<typeof previewPlaceChange.output>;

export const changePlace = endpoint({
  method: "POST",
  path: "/api/Place/Change",
  summary: "Rename, move or merge a place with those below it. Its assets' depositSite follows",
  access,
  input: placeChange.extend({ revision }),
  output: z.object({ id: z.number().describe("The place that it now is") }),
});
