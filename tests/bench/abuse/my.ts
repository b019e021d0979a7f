// What an employee can send with her personal link.
import { LIMITS } from "../../../web/common/limits.ts";
import { reportFault, uploadFaultPhoto } from "../../../web/common/my/faults.ts";
import { signHandOver } from "../../../web/common/my/hand-overs.ts";
import { createTransaction } from "../../../web/common/transactions/api.ts";
import { TransactionKind } from "../../../web/common/transactions/kinds.ts";
import { photo } from "../../support/photo.ts";
import { inOrder, json, multipart, numbered } from "./send.ts";

/** `request(size, given)` is for the limit and then for one more. She has just been handed `given.assetId`. */
function employeeEdge(limit, refusal, name, request) {
  return {
    name: `${name}, and one more`,
    covers: [limit],
    expected: ["done", refusal],
    async prepare(user) {
      const affiliatedDept = await user.addDepartment("研发部");
      const employee = await user.addEmployee(await user.addStaff("员工甲", affiliatedDept));
      const [{ id: assetId }] = await user.addAssets([{ code: "A1", name: "桌" }]);
      const holder = { affiliatedDept, affiliatedStaff: employee.staffId };
      const receive = { businessStatus: TransactionKind.receive, AssetIds: [assetId], ...holder };
      const given = { employee, assetId, handOverId: await user.call(createTransaction, receive) };
      return inOrder(employee, await request(LIMITS[limit], given), await request(LIMITS[limit] + 1, given));
    },
  };
}

export const MY_CASES = [
  employeeEdge("signaturePoints", "signatureTooLong", "A signature of 2,000 points", (count, { handOverId }) => [
    signHandOver,
    json({ id: handOverId, strokes: [numbered(count, (at) => [at % 600, at % 300])] }),
  ]),
  employeeEdge("faultPhotoBytes", "photoTooLarge", "A fault's photo of 5,242,880 bytes", async (bytes) => [
    uploadFaultPhoto,
    multipart("a.jpg", Buffer.concat([await photo(8, 8)], bytes)),
  ]),
  employeeEdge("faultPhotos", "invalid", "A fault report with 5 photos", async (count, { employee, assetId }) => {
    const file = new File([await photo(8, 8)], "a.jpg");
    const photoIds = [];
    while (photoIds.length < count) photoIds.push((await employee.call(uploadFaultPhoto, { file })).id);
    return [reportFault, json({ assetId, text: "坏了", photoIds })];
  }),
  employeeEdge("openFaults", "tooManyFaults", "A person's 20th open fault report", async (count, given) => {
    const report = { assetId: given.assetId, text: "坏了" };
    const earlier = count === LIMITS.openFaults ? count - 1 : 0;
    for (let sent = 0; sent < earlier; sent++) await given.employee.call(reportFault, report);
    return [reportFault, json(report)];
  }),
];
