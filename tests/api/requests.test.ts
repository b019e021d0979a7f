import { randomUUID } from "node:crypto";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { CodePurpose } from "../../web/common/accounts/codes.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { ALL_PERMISSIONS, Permission } from "../../web/common/api/permissions.ts";
import { deleteAsset, saveAsset } from "../../web/common/assets/api.ts";
import { applyBulkEdit } from "../../web/common/assets/bulk.ts";
import { AssetStatus } from "../../web/common/assets/model.ts";
import { setWhole } from "../../web/common/assets/parts.ts";
import { listAttachments, uploadAttachment } from "../../web/common/attachments/api.ts";
import { bookSlipDetails, enterBookEvent, takeBackBookEvent } from "../../web/common/books/events.ts";
import { addDays, DAY } from "../../web/common/calendar.ts";
import { undoImport } from "../../web/common/import/api.ts";
import { settleItems } from "../../web/common/inventory/items.ts";
import { showLink } from "../../web/common/organization/personal-links.ts";
import { saveStaff } from "../../web/common/organization/staff.ts";
import { handOverAssets, mergeDepartments, movePeople } from "../../web/common/people/actions.ts";
import { changePlace } from "../../web/common/places/api.ts";
import * as api from "../../web/common/requests/api.ts";
import * as subUsers from "../../web/common/sub-users/api.ts";
import { createTransaction, deleteTransaction, transactionDetails } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { messages } from "../../web/server/features/messages/index.ts";
import { issueLink, linkInMail } from "../../web/server/features/organization/personal-links.ts";
import { approvalReminders } from "../../web/server/features/requests/reminders.ts";
import { attendToRequests } from "../../web/server/features/requests/upkeep.ts";
import { scopeOfCompany } from "../../web/server/platform/scope/open.ts";
import { apiClient } from "../support/client.ts";
import { codeFor } from "../support/codes.ts";
import { serveProcess } from "../support/command.ts";
import { onBothDatabases } from "../support/databases.ts";
import { finish, newOrder, rowOf, scan, settle } from "../support/inventory.ts";
import { addWebhook, startReceiver } from "../support/receivers.ts";
import { approve, ask, officeOf } from "../support/requests.ts";
import { importFile, whenEnded } from "../support/sheets.ts";

const { idle, inUse, borrowed, maintenance, scrapped } = AssetStatus;
const MANAGER = { by: "manager" };
const ADMIN = { by: "admin" };
const BY_MANAGER = { isOpen: true, steps: [MANAGER] };

const refusal = async (user, endpoint, input) => (await user.send(endpoint, input)).error;
const refusedAsking = (user, kind, id, more) => refusal(user, api.makeRequest, { kind, assetIds: [id], ...more });
const refusedApproval = (user, { id }, more) => refusal(user, api.decideRequest, { id, approve: true, ...more });
const details = (user, { id }) => user.call(api.requestDetails, { id });
const waitingFor = async (user) =>
  (await user.call(api.listRequests, { box: "toDecide" })).requests.map(({ id }) => id);
const operation = (kind, id, more) => ({ businessStatus: TransactionKind[kind], AssetIds: [id], ...more });
const markLeft = ({ scope }, { staffId }) =>
  scope.write((tx) => tx.update("staff").set({ hasLeft: 1 }).where("id", "=", staffId).execute());

afterEach(() => vi.useRealTimers());

onBothDatabases("requests", (server) => {
  const upkeep = () => attendToRequests({ database: server.database, stopping: new AbortController().signal });

  test("an employee receives, has repaired, hands over and returns, each by one approved operation", async () => {
    const { admin, clerk, li, wang, zhao, newAsset, assetOf, setRules, topicsOf, department } = await officeOf(server);
    const id = await newAsset({ departmentId: null });
    expect(await li.call(api.requestOptions)).toEqual({ isInUse: false, openKinds: [], toDecide: 0 });
    expect(await refusedAsking(li, "receive", id)).toBe("notOpenToStaff");
    await setRules({ receive: BY_MANAGER, maintain: BY_MANAGER, alter: BY_MANAGER, return: { isOpen: true } });

    expect(await refusedAsking(li, "receive", id, { affiliatedStaff: zhao.staffId })).toBe("forbidden");
    const request = await ask(li, "receive", id, { reason: "新项目" });
    expect(await refusedAsking(zhao, "receive", id)).toBe("daysTaken");
    expect([await waitingFor(wang), await waitingFor(admin), await waitingFor(clerk)]).toEqual([[request.id], [], []]);
    expect(await refusedApproval(li, request)).toBe("ownRequest");
    expect(await refusedApproval(zhao, request)).toBe("notFound");
    expect(await refusedApproval(admin, request)).toBe("notYourStep");
    const { businessId } = await approve(wang, request);
    expect(await assetOf(id)).toMatchObject({ status: inUse, staffId: li.staffId, departmentId: department });
    const made = await admin.call(transactionDetails, { businessId });
    expect(made).toMatchObject({ userName: "王芳", StaffName: "李明", remark: `${request.number} 新项目` });
    expect(await admin.scope.select("transactionLines").select("giver").execute()).toEqual([{ giver: "青禾科技" }]);
    expect(await topicsOf(wang)).toEqual(["request.waiting"]);
    expect(await topicsOf(li)).toContain("request.done");

    expect(await refusedAsking(zhao, "return", id)).toBe("notYourAsset");
    expect(await refusedAsking(li, "scrap", id)).toBe("forbidden");
    const repair = await ask(li, "maintain", id);
    expect(await refusedAsking(li, "maintain", id)).toBe("alreadyAsked");
    const early = await ask(li, "return", id);
    await approve(wang, repair);
    expect((await assetOf(id)).status).toBe(maintenance);
    // It would end the repair, which nobody has asked for.
    expect(await refusedApproval(clerk, early)).toBe("holderChanged");
    await clerk.call(createTransaction, operation("return", id));

    await admin.addStaff("Ann Lee");
    expect(await li.call(api.findColleagues, { name: "ann" })).toMatchObject([{ name: "Ann Lee" }]);
    const [colleague] = await li.call(api.findColleagues, { name: "zl" });
    await approve(wang, await ask(li, "alter", id, { affiliatedStaff: colleague.id }));
    expect((await details(clerk, early)).note).toContain("another user");
    await clerk.call(api.decideRequest, { id: early.id, approve: false, comment: "已移交" });
    expect(await details(li, early)).toMatchObject({ status: "refused", note: "已移交", mayWithdraw: false });
    await approve(clerk, await ask(zhao, "return", id));
    expect(await assetOf(id)).toMatchObject({ status: idle, staffId: null });
  });

  test("an amount adds a step, and tells no price", async () => {
    const { admin, clerk, li, wang, accountants, finance, newAsset, setRules, department } = await officeOf(server);
    const blind = await admin.addSubUser({
      permissions: ALL_PERMISSIONS.filter((each) => each !== Permission.seePrices),
    });
    const above = { ...finance, above: 5000 };
    await setRules({
      receive: { isOpen: true, steps: [MANAGER, above] },
      scrap: { steps: [above] },
      borrow: { steps: [above] },
      return: { steps: [above] },
    });
    const atAmount = await newAsset({ priceFen: 500_000 });
    const dear = await newAsset({ priceFen: 500_001 });
    const blank = await newAsset({ priceFen: null });
    const rising = await newAsset();
    const whole = await newAsset();
    await newAsset({ priceFen: 900_000, parentId: whole });

    const scrapping = (user, id) => refusal(user, createTransaction, operation("scrap", id));
    for (const id of [atAmount, dear, blank]) expect(await scrapping(blind, id)).toBe("approvalNeeded");
    for (const id of [dear, blank]) expect(await scrapping(clerk, id)).toBe("approvalNeeded");
    expect(await scrapping(clerk, await newAsset())).toBeUndefined();
    expect(await ask(blind, "scrap", await newAsset())).toMatchObject({ status: "waiting" });
    const loan = operation("borrow", whole, { affiliatedDept: department, affiliatedStaff: li.staffId });
    expect(await refusal(clerk, createTransaction, loan)).toBe("approvalNeeded");
    const cheapened = {
      id: await newAsset({ priceFen: 900_000, staffId: li.staffId }),
      buyPrice: 1,
      affiliatedStaff: null,
    };
    expect(await refusal(clerk, saveAsset, cheapened)).toBe("approvalNeeded");

    const requests = [];
    for (const id of [atAmount, dear, blank, rising, whole]) requests.push(await ask(li, "receive", id));
    for (const request of requests) {
      expect(await details(li, request)).toMatchObject({ status: "waiting", steps: null, assets: [{ price: null }] });
    }
    await clerk.call(saveAsset, { id: rising, buyPrice: 6000 });
    for (const buyPrice of [5000, null]) {
      expect(await refusal(clerk, saveAsset, { id: dear, buyPrice })).toBe("priceNeedsAdmin");
    }
    const cheapening = { selection: { ids: [dear] }, set: { buyPrice: 1 } };
    expect(await refusal(clerk, applyBulkEdit, cheapening)).toBe("priceNeedsAdmin");
    await admin.call(saveAsset, { id: dear, buyPrice: 1 });
    const statuses = [];
    for (const request of requests) statuses.push((await approve(wang, request, { step: 0 })).status);
    expect(statuses).toEqual(["done", "waiting", "waiting", "waiting", "waiting"]);
    expect((await details(wang, requests[3])).steps).toMatchObject([{ decision: { name: "王芳" }, isCurrent: false }]);
    const seen = await details(accountants[0], requests[3]);
    expect(seen).toMatchObject({
      step: 1,
      assets: [{ price: 6000 }],
      steps: [{ decision: { name: "王芳" } }, { isCurrent: true }],
    });
    expect(await refusedApproval(accountants[0], seen, { step: 0 })).toBe("requestMovedOn");
    expect(await approve(accountants[1], seen, { step: 1 })).toMatchObject({ status: "done" });
  });

  test("only the admin brings an asset under an amount by a split, or by filling in its price", async () => {
    const { admin, clerk, finance, newAsset, setRules } = await officeOf(server);
    await setRules({ scrap: { steps: [{ ...finance, above: 5000 }] } });
    const blank = await newAsset({ priceFen: null });
    expect(await refusal(clerk, saveAsset, { id: blank, buyPrice: 5000 })).toBe("priceNeedsAdmin");
    const filling = { selection: { ids: [blank] }, set: { buyPrice: 1 } };
    expect(await refusal(clerk, applyBulkEdit, filling)).toBe("priceNeedsAdmin");
    await clerk.call(saveAsset, { id: blank, name: "投影仪", buyPrice: null });
    await admin.call(saveAsset, { id: blank, buyPrice: 5000 });
    await clerk.call(saveAsset, { id: await newAsset({ priceFen: null }), buyPrice: 5001 });

    const inBooks = (priceFen) => newAsset({ priceFen, boughtOn: "2024-01-10", lifeMonths: 60 });
    const split = (assetId, cost) => ({ kind: "split", assetId, cost });
    const dear = await inBooks(1_200_000);
    // Neither the part nor what remains may fall to the amount.
    for (const cost of [5000, 7000]) {
      expect(await refusal(clerk, enterBookEvent, split(dear, cost))).toBe("splitNeedsAdmin");
    }
    const replacing = { kind: "improve", assetId: dear, amount: 1, replacedCost: 8000 };
    expect(await refusal(clerk, enterBookEvent, replacing)).toBe("priceNeedsAdmin");
    await clerk.call(enterBookEvent, split(dear, 6000));
    await admin.call(enterBookEvent, split(dear, 1000));
    await clerk.call(enterBookEvent, split(await inBooks(500_000), 1000));
  });

  test("no other write does what needs approval, not even the admin's", async () => {
    const { admin, clerk, li, zhao, finance, newAsset, setRules, department } = await officeOf(server);
    const elsewhere = await admin.addDepartment("市场部");
    const toLi = { affiliatedDept: department, affiliatedStaff: li.staffId };
    const free = await newAsset({ code: "FREE", boughtOn: "2024-01-10", lifeMonths: 60, quantity: 2 });
    const held = await newAsset({ code: "HELD" });
    const received = await admin.call(createTransaction, operation("receive", held, toLi));
    const order = await newOrder(admin);
    await finish(admin, order);
    const steps = [finance];
    await setRules(
      Object.fromEntries(
        ["receive", "borrow", "return", "alter", "maintain", "scrap"].map((kind) => [kind, { steps }]),
      ),
    );
    const everything = () => admin.scope.assets("both").selectAll().orderBy("id").execute();
    const before = await everything();

    const ways = [
      ...["receive", "borrow", "alter", "maintain", "scrap"].map((kind) => [
        createTransaction,
        operation(kind, free, toLi),
      ]),
      [createTransaction, operation("return", held)],
      [createTransaction, operation("alter", held, { affiliatedDept: elsewhere })],
      [deleteTransaction, { id: received }],
      [saveAsset, { id: free, ...toLi }],
      [saveAsset, { id: free, parentId: held }],
      [saveAsset, { id: held, affiliatedStaff: null }],
      [saveAsset, { assetCoding: "NEW", assetName: "桌", ...toLi }],
      [applyBulkEdit, { selection: { ids: [held] }, set: { affiliatedStaff: zhao.staffId } }],
      [setWhole, { parentId: held, parts: [{ id: free }] }],
      [settleItems, { anlageninventurId: order, ids: [free], action: "scrap" }],
      [handOverAssets, { id: li.staffId, returned: { ids: [held] } }],
      [handOverAssets, { id: li.staffId, given: { ids: [held] }, affiliatedStaff: zhao.staffId }],
      [movePeople, { staffIds: [li.staffId], affiliatedDept: elsewhere, withAssets: true }],
      [mergeDepartments, { id: department, intoId: elsewhere }],
      [enterBookEvent, { kind: "dispose", assetId: free, way: "sale", proceeds: 10 }],
      [enterBookEvent, { kind: "dispose", assetId: free, quantity: 1 }],
      // An approved hand-over would be a receive.
      [api.makeRequest, { kind: "alter", assetIds: [free], ...toLi }],
    ];
    for (const [endpoint, input] of ways) {
      expect([endpoint.path, input, await refusal(admin, endpoint, input)]).toEqual([
        endpoint.path,
        input,
        "approvalNeeded",
      ]);
    }
    expect(await refusal(clerk, deleteAsset, { id: free })).toBe("deletionNeedsAdmin");
    const sheet = [
      ["资产编码", "资产名称", "使用人", "状态", "报废日期"],
      ["FREE", "笔记本电脑", "", "已报废", admin.scope.today()],
      ["HELD", "笔记本电脑", "赵磊", "在用", ""],
      ["NEW", "桌", "李明", "在用", ""],
      ["PLAIN", "桌", "", "闲置", ""],
    ];
    const imported = await importFile(admin, sheet, { update: true });
    expect(imported).toMatchObject({ created: 1, updated: 0, refused: 3 });
    expect((await everything()).slice(0, before.length)).toEqual(before);

    await clerk.call(createTransaction, operation("alter", held, { depositSite: "301" }));
    await admin.call(deleteAsset, { id: free });
  });

  test("the recycle bin, a scrapping that is undone and the undo of an import are no way around", async () => {
    const { admin, clerk, li, finance, newAsset, assetOf, setRules, department } = await officeOf(server);
    const toLi = { affiliatedDept: department, affiliatedStaff: li.staffId };
    const binned = await newAsset();
    const received = await clerk.call(createTransaction, operation("receive", binned, toLi));
    const broken = await newAsset({ staffId: li.staffId });
    const imported = await importFile(clerk, [
      ["资产编码", "资产名称"],
      ["IN", "桌"],
    ]);
    await setRules({ return: { steps: [finance] }, alter: { steps: [finance] } });
    await clerk.call(deleteAsset, { id: binned });
    expect(await refusal(clerk, deleteTransaction, { id: received })).toBe("approvalNeeded");
    const scrapping = await clerk.call(createTransaction, operation("scrap", broken));
    const elsewhere = await admin.addDepartment("市场部");
    expect(await refusal(clerk, saveAsset, { id: broken, affiliatedDept: elsewhere })).toBe("approvalNeeded");
    await clerk.call(deleteTransaction, { id: scrapping });
    expect(await assetOf(broken)).toMatchObject({ status: inUse, staffId: li.staffId, departmentId: department });

    await setRules({ scrap: { steps: [finance] } });
    await clerk.call(undoImport, { recordID: imported.recordID });
    expect(await whenEnded(clerk, imported)).toMatchObject({ undone: 0, leftAlone: 1 });
  });

  test("an approved write-off settles its order's rows, unless an asset has turned up meanwhile", async () => {
    const { admin, clerk, accountants, finance, newAsset, assetOf, setRules } = await officeOf(server);
    const lost = await newAsset({ code: "LOST" });
    const found = await newAsset({ code: "FOUND" });
    const anlageninventurId = await newOrder(admin);
    await finish(admin, anlageninventurId);
    await setRules({ scrap: { steps: [finance] } });
    const ofLost = await ask(clerk, "scrap", lost, { anlageninventurId });
    const ofFound = await ask(clerk, "scrap", found, { anlageninventurId });
    await scan(admin, await newOrder(admin), "FOUND");
    expect(await refusedApproval(accountants[0], ofFound)).toBe("noLongerLost");
    expect(await refusedAsking(clerk, "scrap", found, { anlageninventurId })).toBe("noLongerLost");

    await approve(accountants[0], ofLost);
    expect((await assetOf(lost)).status).toBe(scrapped);
    expect(await rowOf(admin, anlageninventurId, "LOST")).toMatchObject({ resolution: "scrapped" });
    await settle(admin, anlageninventurId, "reinstate", ["LOST"]);
    expect((await assetOf(lost)).status).toBe(idle);
  });

  test("a waiting request follows merges of its department and place, and tells its recipient nothing of others", async () => {
    const { admin, clerk, li, zhao, accountants, finance, newAsset, assetOf, setRules } = await officeOf(server);
    const id = await newAsset({ staffId: zhao.staffId });
    const placeOf = async (location) => (await assetOf(await newAsset({ location }))).placeId;
    const oldRoom = await placeOf("301");
    const newRoom = await placeOf("302");
    const ending = await admin.addDepartment("一组");
    const successor = await admin.addDepartment("二组");
    await setRules({ alter: { steps: [finance] } });
    const terms = { affiliatedStaff: li.staffId, affiliatedDept: ending, depositSite: "301", remark: "购价 1000" };
    const request = await ask(clerk, "alter", id, terms);
    await admin.call(mergeDepartments, { id: ending, intoId: successor });
    await admin.call(changePlace, { id: oldRoom, kind: "merge", to: "302" });
    expect(await details(accountants[0], request)).toMatchObject({ deptLabel: "二组", assets: [{ holder: "赵磊" }] });
    await approve(accountants[0], request, { comment: "购价不高" });
    expect(await assetOf(id)).toMatchObject({ staffId: li.staffId, departmentId: successor, placeId: newRoom });
    expect(JSON.stringify(await details(li, request))).not.toMatch(/赵磊|购价/);
  });

  test("a clerk's scrapping and disposal are carried out with their terms, and never by her own approval", async () => {
    const { admin, clerk, wang, accountants, finance, newAsset, assetOf, setRules } = await officeOf(server);
    await setRules({ scrap: { steps: [finance, ADMIN] } });
    const id = await newAsset({ boughtOn: "2024-01-10", lifeMonths: 60, quantity: 2, staffId: wang.staffId });
    const sale = await ask(clerk, "dispose", id, { disposal: { way: "sale", quantity: 1, proceeds: 300, vat: 0 } });
    await approve(accountants[0], sale);
    const { businessId } = await approve(admin, sale);
    expect((await admin.call(bookSlipDetails, { id: businessId })).disposal).toMatchObject({
      way: "sale",
      proceeds: 300,
    });
    await clerk.call(takeBackBookEvent, { id: businessId });
    await clerk.call(enterBookEvent, { kind: "split", assetId: id, quantity: 1 });

    expect(await refusedAsking(admin, "scrap", id)).toBe("nobodyToApprove");
    const photo = await clerk.call(uploadAttachment, { file: new File(["烧坏"], "鉴定.pdf") });
    const scrap = await ask(clerk, "scrap", id, { reason: "主板烧坏", attachmentIds: [photo.id] });
    const filesOf = async (user, owner, ownerId) => (await user.call(listAttachments, { owner, ownerId })).attachments;
    expect(await filesOf(accountants[0], "request", scrap.id)).toMatchObject([{ name: "鉴定.pdf" }]);
    await approve(accountants[0], scrap);
    expect(await filesOf(admin, "operation", (await approve(admin, scrap)).businessId)).toHaveLength(1);
    expect((await assetOf(id)).status).toBe(scrapped);

    // The admin can be shown anyone's link.
    await setRules({ scrap: { steps: [{ by: "person", id: wang.staffId }] } });
    const own = await ask(admin, "scrap", await newAsset());
    const { token } = await admin.scope.write((tx) => issueLink(tx, wang.staffId, { shownTo: admin.id }));
    expect(await refusedApproval(apiClient(server.url, token), own)).toBe("linkKnownToAsker");
    expect(await refusedApproval(admin, own)).toBe("ownRequest");
  });

  test("only the admin changes who the approvers are, and how they get in", async () => {
    const { admin, clerk, li, wang, zhao, accountants, finance, department, newAsset, setRules } =
      await officeOf(server);
    const edit = ({ staffId }, change, user = clerk) =>
      refusal(user, saveStaff, { id: staffId, staffName: "某", ...change });
    const managers = await admin.addSubUser({ staffId: wang.staffId });
    const plain = await admin.addSubUser();
    const earlier = await importFile(
      clerk,
      [
        ["姓名", "邮箱"],
        ["王芳", "wang@example.com"],
      ],
      { kind: "staff" },
    );
    await setRules({ receive: { isOpen: true, steps: [MANAGER, finance] } });

    await clerk.call(undoImport, { recordID: earlier.recordID });
    expect(await whenEnded(clerk, earlier)).toMatchObject({ undone: 0, leftAlone: 1 });
    const sheet = [
      ["姓名", "邮箱", "直属上级"],
      ["王芳", "mine@example.com", ""],
      ["傀儡", "puppet@example.com", ""],
      ["李明", "", "傀儡"],
      ["新人", "", "王芳"],
    ];
    expect(await importFile(clerk, sheet, { kind: "staff" })).toMatchObject({ created: 2, updated: 0, refused: 2 });
    expect(await edit(wang, { email: "mine@example.com" })).toBe("approverEmailNeedsAdmin");
    expect(await edit(li, { managerId: zhao.staffId })).toBe("newManagerNeedsAdmin");
    expect(await edit({}, { managerId: zhao.staffId })).toBe("newManagerNeedsAdmin");
    expect(await edit(li, { email: "li@example.com" })).toBeUndefined();

    const password = wirePassword("another horse 2");
    async function newLogin(user, rights) {
      const userName = `${randomUUID()}@example.com`;
      const checkCode = await codeFor(server, userName, CodePurpose.setUser, user);
      return refusal(user, subUsers.registerSubUser, { userName, password, checkCode, ...rights });
    }
    const viewer = await admin.viewerRights();
    const checkCode = await codeFor(server, accountants[0].email, CodePurpose.setUser, clerk);
    const refusals = [
      await newLogin(clerk, { ...viewer, roleId: finance.id }),
      await refusal(clerk, subUsers.updateSubUser, { id: plain.id, roleId: finance.id }),
      await refusal(clerk, subUsers.updateSubUser, { id: managers.id, staffId: zhao.staffId }),
      await refusal(clerk, subUsers.setSubUserPassword, { id: accountants[0].id, password, checkCode }),
    ];
    expect(refusals).toEqual(Array(4).fill("approverLoginNeedsAdmin"));
    expect(await newLogin(clerk, viewer)).toBeUndefined();
    await admin.setPermissions(accountants[0], ALL_PERMISSIONS);
    expect(await newLogin(accountants[0], viewer)).toBe("noLoginsByApprover");

    // An approver, by her role or as a manager, could read the link that goes to an address of her choice.
    await admin.setPermissions(managers, ALL_PERMISSIONS);
    for (const approver of [accountants[0], managers]) {
      const mine = { email: "mine@example.com", affiliatedDept: department };
      const edits = [await edit(li, mine, approver), await edit(zhao, mine, approver), await edit({}, mine, approver)];
      expect(edits).toEqual(Array(3).fill("noEmailsByApprover"));
      expect(await edit(li, { position: "工程师" }, approver)).toBeUndefined();
      expect(await refusal(approver, showLink, { id: li.staffId })).toBe("forbidden");
    }
    const addresses = [
      ["姓名", "邮箱"],
      ["新人", "mine@example.com"],
      ["替身", "mine@example.com"],
      ["没有邮箱", ""],
    ];
    expect(await importFile(managers, addresses, { kind: "staff" })).toMatchObject({ created: 1, refused: 2 });

    // A request that is under way keeps its approver.
    await ask(li, "receive", await newAsset());
    await setRules({ receive: {} });
    expect(await edit(wang, { email: "mine@example.com" })).toBe("approverEmailNeedsAdmin");
    expect(await edit(wang, { email: "new@example.com" }, admin)).toBeUndefined();
  });

  test("a leaver's hand-over and a move of people can ask for their operations", async () => {
    const { admin, clerk, li, wang, zhao, newAsset, assetOf, setRules } = await officeOf(server);
    const laptop = await newAsset({ staffId: li.staffId });
    const part = await newAsset({ staffId: li.staffId, parentId: laptop });
    await setRules({ alter: { steps: [MANAGER] } });
    const leaving = { id: li.staffId, hasLeft: true, returned: { ids: [part] }, given: { ids: [laptop] } };
    const { returnId, giveId, requests } = await clerk.call(handOverAssets, {
      ...leaving,
      affiliatedStaff: zhao.staffId,
      asRequests: true,
    });
    expect([returnId, giveId, requests]).toMatchObject([expect.any(Number), null, [{ kind: "alter" }]]);
    expect(await refusal(li, api.requestOptions, {})).toBe("linkEnded");
    await upkeep();
    await approve(wang, requests[0]);
    expect([await assetOf(laptop), await assetOf(part)]).toMatchObject([{ staffId: zhao.staffId }, { status: idle }]);

    const affiliatedDept = await admin.addDepartment("市场部");
    const moved = await clerk.call(movePeople, {
      staffIds: [zhao.staffId],
      affiliatedDept,
      withAssets: true,
      asRequests: true,
    });
    expect(moved).toMatchObject({ staffCount: 1, assetCount: 0, businessId: null });
    await approve(wang, moved.requests[0]);
    expect(await assetOf(laptop)).toMatchObject({ staffId: zhao.staffId, departmentId: affiliatedDept });
  });

  test("a request goes to the admin when its approver has left, and lapses when its asker has", async () => {
    const { admin, li, wang, zhao, newAsset, setRules, topicsOf } = await officeOf(server);
    await setRules({ receive: BY_MANAGER });
    const request = await ask(li, "receive", await newAsset());
    const lapsing = await ask(zhao, "receive", await newAsset());
    const reminders = await approvalReminders(await scopeOfCompany(server.database, admin.scope.companyId)).next();
    expect(reminders.value).toMatchObject([
      { to: { staffId: wang.staffId }, text: { en: "2 requests wait for your decision" } },
    ]);
    await markLeft(admin, wang);
    await markLeft(admin, zhao);
    await Promise.all([upkeep(), upkeep()]);
    expect([await waitingFor(admin), await topicsOf(admin)]).toEqual([[request.id], ["request.waiting"]]);
    expect((await details(li, request)).steps).toMatchObject([{ name: "王芳", isWithAdmin: true }]);
    expect(await approve(admin, request)).toMatchObject({ status: "done" });
    expect(await details(admin, lapsing)).toMatchObject({ status: "lapsed" });
  });

  test("days are booked once, and the loan begins on its day, or when the asset is back", async () => {
    const { admin, clerk, li, wang, zhao, newAsset, assetOf, setRules, topicsOf, department } = await officeOf(server);
    await setRules({ borrow: { isOpen: true } });
    const id = await newAsset({ code: "CAM" });
    const day = (offset) => addDays(admin.scope.dayOf(vi.getRealSystemTime()), offset);
    const days = (from, to) => ({ fromDate: day(from), toDate: day(to) });
    const both = await Promise.all(
      [li, zhao].map((user) => user.send(api.makeRequest, { kind: "borrow", assetIds: [id], ...days(2, 3) })),
    );
    expect(both.map(({ error }) => error).sort()).toEqual(["daysTaken", undefined]);
    const first = both.find(({ http }) => http === 200).resultInfo;
    const borrower = both[0].http === 200 ? li : zhao;
    expect(await refusedAsking(wang, "borrow", id, days(3, 5))).toBe("daysTaken");
    expect(await refusedAsking(wang, "borrow", id, days(-1, 0))).toBe("daysOutOfOrder");
    expect(await refusedAsking(wang, "borrow", id)).toBe("lastDayRequired");
    const second = await ask(wang, "borrow", id, days(4, 4));
    const dropped = await ask(wang, "borrow", id, days(6, 6));
    for (const request of [first, second, dropped])
      expect(await approve(clerk, request)).toMatchObject({ status: "booked" });
    await wang.call(api.withdrawRequest, { id: dropped.id });
    expect((await wang.call(api.offeredAssets, { kind: "borrow" })).assets).toMatchObject([
      { id, taken: [days(2, 3), days(4, 4)] },
    ]);

    const toWang = { affiliatedDept: department, affiliatedStaff: wang.staffId };
    const loanUntil = (offset) =>
      operation("borrow", id, {
        ...toWang,
        planReturnTime: new Date(admin.scope.clock.momentAt(day(offset), "12:00")).toISOString(),
      });
    expect(await refusal(clerk, createTransaction, loanUntil(2))).toBe("assetIsBooked");
    expect(await refusal(clerk, saveAsset, { id, ...toWang })).toBe("assetIsBooked");
    const sheet = [
      ["资产编码", "资产名称", "使用人"],
      ["CAM", "笔记本电脑", "王芳"],
    ];
    expect(await importFile(admin, sheet, { update: true })).toMatchObject({ updated: 0, refused: 1 });
    await clerk.call(createTransaction, loanUntil(1));

    vi.useFakeTimers({ toFake: ["Date"], now: admin.scope.clock.momentAt(day(2), "09:00") });
    await upkeep();
    await upkeep();
    expect((await topicsOf(borrower)).filter((topic) => topic === "request.delayed")).toHaveLength(1);
    await clerk.call(createTransaction, operation("return", id));
    await Promise.all([upkeep(), upkeep()]);
    const lent = await assetOf(id);
    expect(lent).toMatchObject({
      status: borrowed,
      staffId: borrower.staffId,
      loanId: (await details(admin, first)).businessId,
    });
    expect(admin.scope.dayOf(lent.dueAt)).toBe(day(3));
    vi.setSystemTime(Date.now() + 3 * DAY);
    await upkeep();
    expect(await details(admin, second)).toMatchObject({ status: "lapsed" });
    expect(await admin.scope.select("bookings").selectAll().execute()).toEqual([]);
  });

  test("two approvers at once, and kills in between, give each request one operation and one message", async () => {
    const { admin, li, accountants, finance, newAsset, setRules } = await officeOf(server);
    await setRules({ receive: { isOpen: true, steps: [finance] } });
    const decisions = [];
    for (let count = 0; count < 12; count++) {
      const { id } = await ask(li, "receive", await newAsset());
      for (const { token } of accountants) decisions.push({ id, token, key: randomUUID() });
    }
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    await addWebhook(admin, receiver.url, [api.requestChanged.name]);
    const send = (url, { id, token, key }) =>
      apiClient(url, token).send(api.decideRequest, { id, approve: true }, { key });

    /** Answers with the number of requests that are done. */
    const expectWhole = () =>
      admin.scope.snapshot(async (view) => {
        const done = await view
          .select("requests")
          .select(["id", "resultId"])
          .where("status", "=", "done")
          .orderBy("resultId")
          .execute();
        const operations = await view.select("transactions").select("id").orderBy("id").execute();
        const messages = await view
          .select("messages")
          .select("content")
          .where("topic", "=", "request.done")
          .orderBy("id")
          .execute();
        expect(operations.map(({ id }) => id)).toEqual(done.map(({ resultId }) => resultId));
        expect(messages.map(({ content }) => JSON.parse(content).link)).toEqual(
          done.map(({ id }) => `/my/requests/${id}`),
        );
        expect(await view.assets().select("id").where("status", "=", inUse).execute()).toHaveLength(done.length);
        return done.length;
      });

    // The kill follows the first answer, while the other decisions are somewhere in their transactions.
    for (const [round, delay] of [0, 9].entries()) {
      const doomed = await serveProcess([...server.storage.flags, "--allow-internal", "127.0.0.1"]);
      onTestFinished(() => doomed.stop("SIGKILL"));
      const sent = decisions.slice(12 * round, 12 * round + 12).map((each) => send(doomed.url, each).catch(() => {}));
      await Promise.race(sent);
      await new Promise((resolve) => setTimeout(resolve, delay));
      await doomed.stop("SIGKILL");
      await Promise.all(sent);
      expect(await expectWhole()).toBeGreaterThan(round);
    }

    const answers = await Promise.all(decisions.map((each) => send(server.url, each)));
    const outcomes = answers.map(({ error, resultInfo }) => error ?? resultInfo.status);
    expect(outcomes.sort()).toEqual([...Array(12).fill("done"), ...Array(12).fill("requestMovedOn")]);
    expect(await expectWhole()).toBe(12);

    // What a killed server was sending may come again, but under the same id.
    await messages({ events: [api.requestChanged], reminders: [], personalLink: linkInMail }).upkeep(server);
    await server.whenIdle();
    const delivered = new Map(receiver.requests.map(({ headers, body }) => [headers["webhook-id"], body?.data.id]));
    expect([...delivered.values()].sort()).toEqual([...new Set(decisions.map(({ id }) => id))]);
  });
});
