import { Permission } from "../../../../web/common/api/permissions.ts";
import { attachmentFile } from "../../../../web/common/attachments/api.ts";
import { updateCompany } from "../../../../web/common/company/api.ts";
import { saveOrder } from "../../../../web/common/inventory/orders.ts";
import * as selfCount from "../../../../web/common/inventory/self-count.ts";
import { saveChannel } from "../../../../web/common/messages/channels.ts";
import { myAssets, myProfile } from "../../../../web/common/my/assets.ts";
import { explainOwn, myCount, scanOwn } from "../../../../web/common/my/count.ts";
import { myFaults, reportFault, uploadFaultPhoto } from "../../../../web/common/my/faults.ts";
import * as handOvers from "../../../../web/common/my/hand-overs.ts";
import * as links from "../../../../web/common/organization/personal-links.ts";
import { closeFault, listFaults } from "../../../../web/common/transactions/faults.ts";
import { listReceipts, replyToReceipt } from "../../../../web/common/transactions/receipts.ts";
import { photo } from "../../../support/photo.ts";
import { startMailServer } from "../../../support/receivers.ts";
import { STROKES } from "../../../support/signature.ts";
import { ANYONE, BLIND, rule } from "../rule.ts";

const needs = "employee";
const inventory = [Permission.inventory];
const maintain = [Permission.maintain];

/** For a call that names nothing of what `make` has made. */
const after = (make) => (world) => make(world).then(() => ({}));

const handedOver = async (world) => ({ id: await world.handToEmployee() });
const photoUpload = async () => ({ file: new File([await photo(8, 8)], "fault.jpg") });

async function newFault(world) {
  await world.handToEmployee();
  return { assetId: world.asset.id, text: world.secret("fault") };
}

/** By the link of `world.staff`, who is another person each time that the hidden data grows. */
async function reported(world, photoIdsOf = () => []) {
  const employee = await world.admin.addEmployee(world.staff);
  const fault = await newFault(world);
  return { id: await employee.call(reportFault, { ...fault, photoIds: await photoIdsOf(employee) }) };
}

async function reportedPhoto(world) {
  const { id } = await world.employee.call(uploadFaultPhoto, await photoUpload());
  return { id, owner: "fault", ownerId: (await reported(world, () => [id])).id };
}

async function ordered(world) {
  await world.handToEmployee();
  const selection = { ids: [world.asset.id] };
  return { id: await world.admin.call(saveOrder, { name: world.secret("order"), selection }) };
}

async function asked(world) {
  const order = await ordered(world);
  await world.admin.call(selfCount.askStaffToCount, order);
  return order;
}

const mailServer = await startMailServer();

async function readyForMail({ admin, server }) {
  await admin.call(updateCompany, { settings: { publicAddress: server.url } });
  await admin.call(saveChannel, mailServer.channel);
  return {};
}

const person = ({ staff }) => ({ id: staff });

export const rules = [
  rule(myProfile, { needs, ...ANYONE }),
  rule(myAssets, { needs, ...ANYONE, input: after(handedOver) }),

  rule(links.linkState, { needs: "admin", input: person }),
  rule(links.showLink, { needs: "admin", input: person }),
  rule(links.mailLinks, { needs: "admin", input: readyForMail }),
  rule(links.revokeLinks, { needs: "admin", input: person }),

  rule(handOvers.myHandOvers, { needs, ...ANYONE, input: after(handedOver) }),
  rule(handOvers.myHandOver, { needs, input: handedOver }),
  rule(handOvers.signHandOver, { needs, input: async (world) => ({ ...(await handedOver(world)), strokes: STROKES }) }),
  rule(handOvers.disputeHandOver, {
    needs,
    input: async (world) => ({ ...(await handedOver(world)), objection: "No" }),
  }),
  rule(listReceipts, { needs: "user", ...BLIND, input: after(handedOver) }),
  rule(replyToReceipt, {
    needs: [Permission.receive, Permission.borrow, Permission.alter],
    input: async (world) => ({ ...(await handedOver(world)), action: "close" }),
  }),

  rule(uploadFaultPhoto, { needs, colleague: "unasked", input: photoUpload }),
  rule(reportFault, { needs, input: newFault }),
  rule(myFaults, { needs, ...ANYONE, input: after(reported) }),
  rule(listFaults, { needs: maintain, ...BLIND, input: after(reported) }),
  rule(closeFault, { needs: maintain, input: reported }),
  rule(attachmentFile, { needs: maintain, input: reportedPhoto }),

  rule(selfCount.askStaffToCount, { needs: inventory, input: ordered }),
  rule(selfCount.stopSelfCount, { needs: inventory, input: asked }),
  rule(selfCount.remindStaff, { needs: inventory, input: asked }),
  rule(selfCount.unansweredStaff, { needs: "user", input: asked }),
  rule(myCount, { needs, ...ANYONE, input: after(asked) }),
  rule(scanOwn, { needs, input: (world) => asked(world).then(() => ({ texts: [world.asset.code] })) }),
  rule(explainOwn, {
    needs,
    input: (world) => asked(world).then(() => ({ assetId: world.asset.id, excuse: "cannotFind" })),
  }),
];
