import { listAttachments } from "../../../../web/common/attachments/api.ts";
import * as api from "../../../../web/common/requests/api.ts";
import { requestRules, saveRules } from "../../../../web/common/requests/rules.ts";
import { ANYONE, BLIND, rule } from "../rule.ts";

// No kind gets a step, which would hold for the other rules' calls too. A clerk confirms these requests.
const OPEN = { rules: { return: { isOpen: true }, alter: { isOpen: true } } };

async function ownReturn(world) {
  await world.admin.call(saveRules, OPEN);
  await world.handToEmployee();
  return { kind: "return", assetIds: [world.asset.id] };
}

/** It may run twice in one world, where the second run has another person and asset. */
async function waiting(world) {
  const { admin, asset, staff, department } = world;
  await admin.call(saveRules, OPEN);
  const [held] = await admin.addAssets([
    { code: `${asset.code}-held`, name: asset.name, departmentId: department, staffId: staff },
  ]);
  const { id } = await (await admin.addEmployee(staff)).call(api.makeRequest, { kind: "return", assetIds: [held.id] });
  return { id };
}

export const rules = [
  rule(requestRules, { needs: "admin", stranger: "allowed" }),
  rule(saveRules, { needs: "admin", stranger: "allowed", input: () => OPEN }),
  rule(api.makeRequest, { needs: "employee", input: ownReturn }),
  rule(api.makeRequest, {
    needs: "employee",
    by: "admin",
    async input({ admin, asset }) {
      await admin.call(saveRules, OPEN);
      return { kind: "scrap", assetIds: [asset.id] };
    },
  }),
  rule(api.decideRequest, {
    needs: "employee",
    by: "admin",
    input: async (world) => ({ ...(await waiting(world)), approve: true }),
  }),
  rule(api.withdrawRequest, { needs: "employee", input: waiting }),
  rule(api.requestDetails, { needs: "employee", input: waiting }),
  rule(api.listRequests, {
    needs: "employee",
    ...BLIND,
    colleague: "blind",
    input: async (world) => (await waiting(world)) && { box: "all" },
  }),
  rule(api.listRequests, {
    needs: "employee",
    by: "admin",
    ...BLIND,
    colleague: "blind",
    input: async (world) => (await waiting(world)) && { box: "toDecide" },
  }),
  rule(api.requestOptions, { needs: "employee", ...ANYONE }),
  rule(api.offeredAssets, {
    needs: "employee",
    ...ANYONE,
    async input({ admin, shared }) {
      const classificationId = await admin.addClassification(shared("category"));
      await admin.addAssets([{ code: shared("code"), name: shared("asset"), classificationId }]);
      await admin.call(saveRules, { rules: { borrow: { isOpen: true, classificationIds: [classificationId] } } });
      return { kind: "borrow" };
    },
  }),
  rule(api.findColleagues, {
    needs: "employee",
    ...ANYONE,
    input: async ({ admin }) => (await admin.call(saveRules, OPEN)) ?? { name: "colleague" },
  }),
  rule(listAttachments, {
    needs: "user",
    by: "admin",
    input: async (world) => ({ owner: "request", ownerId: (await waiting(world)).id }),
  }),
];
