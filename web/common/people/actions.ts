// Moving people, merging departments, and a leaver's hand-over. Each is one write.
import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { flag, id, idList, optional, revision, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { hasOneRevisionEach, ONE_REVISION_EACH, revisions } from "../assets/query.ts";
import { LIMITS } from "../limits.ts";
import { REQUEST_KINDS } from "../requests/api.ts";

export const peopleErrors = defineErrors({
  nobodyMoves: { zh: "所选的员工都已在该部门。", en: "All of these people are in that department already." },
  mergeIntoItself: {
    zh: "不能把部门并入它自己或它的下级部门。",
    en: "A department cannot be merged into itself or one below it.",
  },
  mergeTooLarge: {
    zh: "一次合并最多转移 {{limit}} 项资产和员工。请先调出其中一部分。",
    en: "A merge moves at most {{limit}} assets and people. Move some of them first.",
  },
  mergeMustWait: {
    http: 409,
    zh: "正在导入资产，或正在生成、结束盘点单。请稍后再合并。",
    en: "An import is running, or an inventory order is being created or finished. Merge when that is done.",
  },
  mergeBeyondOwnRights: {
    http: 403,
    statusCode: 4,
    zh: "合并会改变某个子用户的授权范围，而其权限超出了您的权限。请联系管理员。",
    en: "The merge would change the scope of a sub-user who has rights that you lack. Ask the admin.",
  },
  notHeld: {
    http: 409,
    zh: "有 {{count}} 项资产不在“{{name}}”名下。",
    en: "{{count}} of these assets are not held by “{{name}}”.",
  },
  returnEndsRepair: {
    http: 409,
    zh: "维修中的资产不能在交接时归还。可移交给他人，或在修好后再归还。",
    en: "An asset under repair cannot be returned in a hand-over. Give it to someone else, or return it when it is back.",
  },
  handedOverTwice: { zh: "一项资产不能既归还又移交。", en: "An asset cannot be both returned and given to someone." },
  givenToLeaver: { zh: "接收人不能是交出资产的人。", en: "The recipient cannot be the person who hands over." },
  nothingToHandOver: { zh: "请至少选择一项资产。", en: "Choose at least one asset." },
});

const access = [Permission.organization];
const previewRevision = revision.describe("The preview's. The call is refused as `stale` if it would now do otherwise");
const named = z.object({ id: z.number(), name: z.string() });

const askedRequest = z.object({ id: z.number(), number: z.string(), kind: z.enum(REQUEST_KINDS) });
export type AskedRequest = z.output<typeof askedRequest>;
const requests = z.array(askedRequest).describe("Those of asRequests that wait for approval");
const asRequests = optional(flag).describe("Asks for the operations, where the call was refused as approvalNeeded");

const peopleMove = z.object({
  staffIds: idList.refine((ids) => ids.length > 0 && ids.length <= LIMITS.listLength, {
    message: `Give 1 to ${LIMITS.listLength} people`,
  }),
  affiliatedDept: id,
  withAssets: optional(flag).describe("What each holds in their present department goes too, by one Modify"),
});
export type PeopleMove = z.output<typeof peopleMove>;

export const previewPeopleMove = endpoint({
  method: "POST",
  path: "/api/Staff/Move/Preview",
  summary: "What moving people to a department would do",
  access,
  readOnly: true,
  input: peopleMove,
  output: z.object({
    people: z.array(
      named.extend({
        affiliatedDept: z.number().nullable(),
        deptLabel: z.string(),
        movingCount: z.number(),
        stayingCount: z.number().describe("What they hold, in the user's scope, that stays in another department"),
        scopeFollows: z.boolean().describe("Their sub-user sees their own department, and so will see the new one"),
      }),
    ),
    alreadyThereCount: z.number(),
    revision: z.string(),
  }),
});
export type PeopleMovePreview = z.output<typeof previewPeopleMove.output>;

export const movePeople = endpoint({
  method: "POST",
  path: "/api/Staff/Move",
  summary: "Move people to a department, with or without their assets. Assets need the permission to modify",
  access,
  input: peopleMove.extend({ revision: previewRevision, asRequests }),
  output: z.object({ staffCount: z.number(), assetCount: z.number(), businessId: z.number().nullable(), requests }),
});

const departmentMerge = z.object({ id, intoId: id });
export type DepartmentMerge = z.output<typeof departmentMerge>;

export const previewDepartmentMerge = endpoint({
  method: "POST",
  path: "/api/Department/Merge/Preview",
  summary: "What merging a department into another would do",
  access,
  readOnly: true,
  input: departmentMerge,
  output: z.object({
    departments: z.array(z.object({ id: z.number(), from: z.string(), to: z.string(), merges: z.boolean() })),
    staffCount: z.number(),
    assetCount: z.number().describe("Scrapped ones included"),
    binnedCount: z.number(),
    orderCount: z.number().describe("Open stock-takes that name it"),
    narrowedUsers: z.array(named).describe("Sub-users who lose it, unless they are among widenedUserIds"),
    gainingUsers: z.array(named).describe("Sub-users of the remaining department, who will see what comes to it"),
    changesExpense: z.boolean().describe("Its assets' depreciation will go to another expense account"),
    revision: z.string(),
  }),
});
export type MergePreview = z.output<typeof previewDepartmentMerge.output>;

export const mergeDepartments = endpoint({
  method: "POST",
  path: "/api/Department/Merge",
  summary: "Give all that a department has to another, and delete it. Assets need the permission to modify",
  access,
  input: departmentMerge.extend({
    widenedUserIds: idList.default([]).describe("Sub-users who are to see the whole of the remaining department"),
    revision: previewRevision,
  }),
  output: z.object({ id: z.number().describe("The remaining department") }),
});

const seen = z.object({ ids: idList, revisions }).refine(hasOneRevisionEach, ONE_REVISION_EACH);

export const handOverAssets = endpoint({
  method: "POST",
  path: "/api/Staff/HandOver",
  summary: "Return some of what /api/Staff/Assets lists, give some to a colleague, and mark the person as left",
  access,
  input: z.object({
    id,
    revision: revision.describe("The person's, which counts with hasLeft"),
    hasLeft: optional(flag).describe("Also marks them as left, which closes their sub-user"),
    returned: seen.optional().describe("Makes a Return, and needs its permission"),
    given: seen.optional().describe("Makes a Modify, likewise"),
    affiliatedStaff: optional(id).describe("Who gets those given"),
    affiliatedDept: optional(id).describe("Their new department, if they are to have one"),
    operator: optional(text(200)),
    asRequests,
  }),
  output: z.object({ returnId: z.number().nullable(), giveId: z.number().nullable(), requests }),
});
