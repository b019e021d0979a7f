import { describe, expect, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { listAttachments } from "../../web/common/attachments/api.ts";
import { DAY } from "../../web/common/calendar.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { needsToday } from "../../web/common/dashboard/today.ts";
import { listNotes } from "../../web/common/inventory/notes.ts";
import { deleteOrder } from "../../web/common/inventory/orders.ts";
import { askStaffToCount, remindStaff, stopSelfCount, unansweredStaff } from "../../web/common/inventory/self-count.ts";
import { saveChannel } from "../../web/common/messages/channels.ts";
import { listMessages } from "../../web/common/messages/inbox.ts";
import { myAssets, myProfile } from "../../web/common/my/assets.ts";
import { explainOwn, myCount, scanOwn } from "../../web/common/my/count.ts";
import { myFaults, reportFault, uploadFaultPhoto } from "../../web/common/my/faults.ts";
import { disputeHandOver, myHandOver, myHandOvers, signHandOver } from "../../web/common/my/hand-overs.ts";
import { linkState, mailLinks, revokeLinks, showLink } from "../../web/common/organization/personal-links.ts";
import { saveStaff } from "../../web/common/organization/staff.ts";
import { createTransaction, deleteTransaction, transactionDetails } from "../../web/common/transactions/api.ts";
import { closeFault, listFaults } from "../../web/common/transactions/faults.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { listReceipts, replyToReceipt } from "../../web/common/transactions/receipts.ts";
import { myReminders } from "../../web/server/features/my/reminders.ts";
import { scopeOfCompany } from "../../web/server/platform/scope/open.ts";
import { apiClient } from "../support/client.ts";
import { onBothDatabases } from "../support/databases.ts";
import { details, finish, newOrder, results, rowOf, rows, scan, takeBack } from "../support/inventory.ts";
import { photo } from "../support/photo.ts";
import { startMailServer } from "../support/receivers.ts";
import { STROKES } from "../support/signature.ts";

const { receive, borrow, alter, maintain } = TransactionKind;

const errorOf = async (user, endpoint, input) => (await user.send(endpoint, input)).error;
const codesOf = async (user, input) => (await user.call(myAssets, input)).assets.map(({ code }) => code);
const inboxOf = async (user) => (await user.call(listMessages)).messages.map(({ title }) => title.en);

onBothDatabases("my assets", (server) => {
  /** Ann holds A1 and A2, Bob holds B1, and N1 and N2 are in the store. */
  async function company() {
    const admin = await server.newCompany();
    const departmentId = await admin.addDepartment("Lab");
    const ann = await admin.addEmployee(await admin.addStaff("Ann", departmentId, { email: "ann@example.com" }));
    const bob = await admin.addEmployee(await admin.addStaff("Bob", departmentId));
    const held = (code, { staffId }) => ({ code, name: `Laptop ${code}`, departmentId, staffId, priceFen: 765_432 });
    const stored = (code) => ({ code, name: `Camera ${code}`, departmentId, priceFen: 765_432 });
    const added = await admin.addAssets([
      held("A2", ann),
      held("A1", ann),
      held("B1", bob),
      stored("N1"),
      stored("N2"),
    ]);
    const ids = Object.fromEntries(added.map(({ code, id }) => [code, id]));
    const operate = (businessStatus, codes, to, more) =>
      admin.call(createTransaction, {
        businessStatus,
        AssetIds: codes.map((code) => ids[code]),
        ...(to && { affiliatedDept: departmentId, affiliatedStaff: to.staffId }),
        ...more,
      });
    const receiptOf = async (businessId) => (await admin.call(transactionDetails, { businessId })).receipt;
    async function reminders() {
      const lines = [];
      for await (const batch of myReminders(await scopeOfCompany(server.database, admin.scope.companyId))) {
        lines.push(...batch.map(({ to, text }) => [to, text.en]));
      }
      return lines;
    }
    return { admin, departmentId, ann, bob, ids, operate, receiptOf, reminders };
  }

  test("a link and a login show what she holds, whatever the login's scope, and no amount", async () => {
    const { admin, ann, bob, operate } = await company();
    await operate(maintain, ["A2"], bob);
    const elsewhere = [await admin.addDepartment("Elsewhere")];
    const login = await admin.addSubUser({
      staffId: ann.staffId,
      departments: elsewhere,
      permissions: [Permission.seePrices],
    });
    for (const user of [ann, login]) {
      expect(await codesOf(user)).toEqual(["A1", "A2"]);
      expect(JSON.stringify((await user.send(myAssets)).resultInfo)).not.toMatch(/7654/);
      expect(await user.call(myProfile)).toMatchObject({ name: "Ann", departmentName: "Lab", byLink: user === ann });
    }
    expect(await ann.call(myAssets, { location: 1, length: 1 })).toMatchObject({ total: 2, assets: [{ code: "A2" }] });
    expect(await codesOf(ann, { keyword: "laptop a2" })).toEqual(["A2"]);
    expect(await codesOf(ann, { keyword: "B1" })).toEqual([]);
    // He sees to A2's repair, but it is not his.
    expect(await codesOf(bob)).toEqual(["B1"]);
    expect(await codesOf(admin)).toEqual([]);
  });

  test("a link ends when it is revoked, she leaves, her address changes or the setting goes, and stays ended", async () => {
    const { admin, ann, bob } = await company();
    const id = ann.staffId;
    const edit = (fields) => admin.call(saveStaff, { id, staffName: "Ann", ...fields });
    const set = (settings) => admin.call(updateCompany, { settings });
    async function leaveAndReturn() {
      await edit({ hasLeft: true });
      expect(await errorOf(admin, showLink, { id })).toBe("leaverHasNoLink");
      await edit({ hasLeft: false });
    }
    async function offAndOn() {
      expect(await codesOf(bob)).toEqual(["B1"]);
      await set({ myAssets: false });
      expect(await errorOf(admin, showLink, { id })).toBe("myAssetsOff");
      await set({ myAssets: true });
    }
    await set({ linkDays: 2 });
    for (const end of [
      () => admin.call(revokeLinks, { id }),
      leaveAndReturn,
      () => edit({ email: "new@example.com" }),
      offAndOn,
    ]) {
      const { token, expireTime } = await admin.call(showLink, { id });
      expect(Math.round((Date.parse(expireTime) - Date.now()) / DAY)).toBe(2);
      const link = apiClient(server.url, token);
      await edit({ position: token.slice(-6) });
      expect(await codesOf(link)).toEqual(["A1", "A2"]);
      expect(JSON.stringify(await admin.scope.select("personalLinks").selectAll().execute())).not.toContain(
        token.slice(3),
      );
      await end();
      expect(await errorOf(link, myAssets)).toBe("linkEnded");
      expect(await admin.call(linkState, { id })).toMatchObject({ count: 0, expireTime: null });
    }
  });

  test("a link that is mailed to every holder works", async ({ onTestFinished }) => {
    const { admin, operate } = await company();
    await admin.addStaff("Holds nothing", null, { email: "idle@example.com" });
    // Bob's only asset is with someone who sees to its repair.
    await operate(maintain, ["B1"], { staffId: await admin.addStaff("Mender", null, { email: "mender@example.com" }) });
    const mail = await startMailServer();
    onTestFinished(mail.close);
    await admin.call(saveChannel, mail.channel);
    expect(await errorOf(admin, mailLinks)).toBe("linkNeedsMail");
    await admin.call(updateCompany, { settings: { publicAddress: server.url } });
    expect(await admin.call(mailLinks)).toEqual({ reached: 2, mailed: 1 });
    await server.whenIdle();
    expect(mail.mails.map(({ to }) => to)).toEqual(["ann@example.com"]);
    const link = new URL(/http\S+/.exec(mail.mails[0].text)[0]);
    expect(link.pathname).toBe("/my");
    expect(await codesOf(apiClient(link.origin, link.hash.slice(1)))).toEqual(["A1", "A2"]);
  });

  describe("a hand-over", () => {
    test("is disputed, asked again and signed; then nothing changes or deletes the signature", async () => {
      const { admin, departmentId, ann, operate, receiptOf, reminders } = await company();
      const clerk = await admin.addSubUser({ permissions: [Permission.receive], departments: [departmentId] });
      const outsider = await admin.addSubUser({ permissions: [Permission.receive], departments: [] });
      const id = await operate(receive, ["N1", "N2"], ann, { remark: "Bought for 7654.32", assetState: "Scratched" });
      const shown = await ann.call(myHandOver, { id });
      expect(shown).toMatchObject({
        state: "waiting",
        assetState: "Scratched",
        lines: [{ code: "N1" }, { code: "N2" }],
      });
      expect(JSON.stringify((await ann.send(myHandOver, { id })).resultInfo)).not.toMatch(/7654\./);
      const ask = `Please sign for the hand-over ${shown.number}`;
      expect(await inboxOf(ann)).toEqual([ask]);
      expect(await reminders()).toEqual([[{ staffId: ann.staffId }, ask]]);

      await ann.call(disputeHandOver, { id, objection: "I got only one" });
      expect(await errorOf(ann, disputeHandOver, { id, objection: "Again" })).toBe("receiptAnswered");
      expect(await inboxOf(clerk)).toEqual([`Ann disputes the hand-over ${shown.number}`]);
      expect(await inboxOf(outsider)).toEqual([]);
      expect((await clerk.call(needsToday)).disputes).toBe(1);
      expect((await reminders()).map(([to]) => to)).toEqual(["groups", { userId: admin.id }, { userId: clerk.id }]);
      // The clerk's screen still shows it as waiting.
      expect(await errorOf(clerk, replyToReceipt, { id, action: "close", revision: shown.revision })).toBe("stale");
      await clerk.call(replyToReceipt, { id, action: "askAgain", reply: "The other is in the bag" });
      expect((await ann.call(myHandOvers, { waiting: true })).receipts).toMatchObject([
        { reply: "The other is in the bag" },
      ]);

      expect(await errorOf(ann, signHandOver, { id, strokes: [[[5, 5]]] })).toBe("signatureBlank");
      const other = [STROKES[0]];
      const both = await Promise.all([STROKES, other].map((strokes) => ann.send(signHandOver, { id, strokes })));
      expect(both.map(({ http }) => http).sort()).toEqual([200, 409]);
      const signed = await receiptOf(id);
      expect(signed).toMatchObject({ state: "signed", way: "link", strokes: both[0].http === 200 ? STROKES : other });

      await admin.call(saveStaff, { id: ann.staffId, staffName: "Anne" });
      expect(await errorOf(ann, disputeHandOver, { id, objection: "After all" })).toBe("receiptAnswered");
      expect(await errorOf(admin, replyToReceipt, { id, action: "askAgain" })).toBe("receiptAnswered");
      expect(await errorOf(admin, deleteTransaction, { id })).toBe("slipIsSigned");
      expect(await receiptOf(id)).toEqual(signed);
      expect(await reminders()).toEqual([]);
    });

    test("is asked for only when she gets something, and not waited for once it is gone", async () => {
      const { admin, ann, bob, operate, receiptOf } = await company();
      expect(await receiptOf(await operate(alter, ["A1"], ann, { depositSite: "Desk" }))).toBeNull();
      expect(await receiptOf(await operate(maintain, ["A2"], bob))).toBeNull();

      const loan = await operate(borrow, ["N1"], ann);
      await operate(TransactionKind.return, ["N1"]);
      expect((await receiptOf(loan)).state).toBe("lapsed");
      const mistake = await operate(alter, ["B1"], ann);
      expect((await admin.call(listReceipts, { state: "waiting" })).receipts).toMatchObject([{ id: mistake }]);
      expect(JSON.stringify(await ann.call(myHandOver, { id: mistake }))).not.toContain("Bob");
      await admin.call(deleteTransaction, { id: mistake });
      expect((await inboxOf(ann))[0]).toMatch(/was withdrawn$/);
      expect(await errorOf(ann, signHandOver, { id: mistake, strokes: STROKES })).toBe("notFound");

      const shownLink = apiClient(server.url, (await admin.call(showLink, { id: bob.staffId })).token);
      const atTheDesk = await operate(receive, ["N1"], bob);
      await shownLink.call(signHandOver, { id: atTheDesk, strokes: STROKES });
      expect((await receiptOf(atTheDesk)).way).toBe("shownLink");
      await admin.call(updateCompany, { settings: { myAssets: false } });
      expect(await receiptOf(await operate(receive, ["N2"], ann))).toBeNull();
    });
  });

  test("a fault report reaches those who repair, with its photo, and follows the repair", async () => {
    const { admin, departmentId, ann, bob, ids, operate } = await company();
    const mender = await admin.addSubUser({ permissions: [Permission.maintain], departments: [departmentId] });
    const login = await admin.addSubUser({ staffId: ann.staffId, permissions: [Permission.seePrices] });
    const file = new File([await photo(8, 8)], "screen.jpg");
    expect(await errorOf(ann, uploadFaultPhoto, { file: new File(["<html>"], "a.jpg") })).toBe("notAPhoto");
    const photoIds = [(await login.call(uploadFaultPhoto, { file })).id];
    expect(await errorOf(bob, reportFault, { assetId: ids.B1, text: "Not my photo", photoIds })).toBe("uploadNotKept");
    const id = await login.call(reportFault, { assetId: ids.A1, text: "The screen flickers", photoIds });
    const minor = await ann.call(reportFault, { assetId: ids.A2, text: "A key sticks" });
    expect(await inboxOf(mender)).toContain("Ann reports a fault of A1 Laptop A1");
    expect((await mender.call(needsToday)).faults).toBe(2);
    const { faults } = await mender.call(listFaults, { open: true });
    expect(faults).toMatchObject([
      { photos: [] },
      { staffName: "Ann", photos: [{ name: "screen.jpg", isPicture: true }] },
    ]);
    expect((await admin.call(listAttachments, { owner: "fault", ownerId: id })).mayChange).toBe(false);

    const states = async () => (await ann.call(myFaults)).faults.map(({ state, reply }) => `${state} ${reply}`.trim());
    await mender.call(closeFault, { id: minor, reply: "Cleaned" });
    expect(await errorOf(admin, closeFault, { id: minor })).toBe("faultClosed");
    const repair = await operate(maintain, ["A1", "A2"]);
    expect(await states()).toEqual(["closed Cleaned", "repair"]);
    expect((await inboxOf(ann))[0]).toBe("A1 Laptop A1, which you reported, has gone for repair");
    await admin.call(deleteTransaction, { id: repair });
    expect(await states()).toEqual(["closed Cleaned", "open"]);
  });

  test("staff count their own assets, as their own word, and the order knows who has not answered", async () => {
    const { admin, ann, bob, ids, operate, reminders } = await company();
    const id = await newOrder(admin);
    const outcomes = async (user, ...texts) =>
      (await user.call(scanOwn, { texts })).map(({ outcome, name }) => `${outcome} ${name}`.trim());
    const unanswered = async () =>
      (await admin.call(unansweredStaff, { id })).people.map(({ name, pending }) => `${name} ${pending}`);
    expect(await errorOf(ann, scanOwn, { texts: ["A1"] })).toBe("nothingToConfirm");
    expect((await admin.call(askStaffToCount, { id })).reached).toBe(2);
    expect(await errorOf(admin, askStaffToCount, { id })).toBe("selfCountBegun");
    expect(await unanswered()).toEqual(["Ann 2", "Bob 1"]);

    // Another's asset and an unknown code get the same answer, and leave no trace.
    expect(await outcomes(ann, "https://example.com/a/A1", "B1", "X9")).toEqual([
      "found Laptop A1",
      "notAsked",
      "notAsked",
    ]);
    expect(await outcomes(ann, "A1")).toEqual(["already Laptop A1"]);
    expect(await results(admin, id)).toEqual({
      A1: "found",
      A2: "pending",
      B1: "pending",
      N1: "pending",
      N2: "pending",
    });
    expect(await rows(admin, id, { result: "ownWord" })).toMatchObject([
      { assetCoding: "A1", seenBy: "Ann", isOwnWord: true },
    ]);
    for (const excuse of ["elsewhere", "cannotFind"])
      await ann.call(explainOwn, { assetId: ids.A2, excuse, text: "Sorry" });
    const notes = async () => (await admin.call(listNotes, { anlageninventurId: id })).notes;
    expect(await notes()).toMatchObject([{ assetCoding: "A2", userName: "Ann", text: "I cannot find it · Sorry" }]);
    expect(await ann.call(myCount)).toMatchObject({
      pending: 0,
      assets: [{ state: "explained" }, { state: "counted" }],
    });
    expect(await unanswered()).toEqual(["Bob 1"]);
    expect((await admin.call(remindStaff, { id, staffIds: [ann.staffId, bob.staffId] })).reached).toBe(1);
    expect([await inboxOf(ann), await inboxOf(bob)].map(({ length }) => length)).toEqual([1, 2]);
    expect((await reminders()).map(([to]) => to)).toEqual([{ staffId: bob.staffId }]);

    // A counter's later scan replaces her word, which is back once that scan is undone.
    expect(await scan(admin, id, "A1")).toEqual(["found"]);
    expect((await details(admin, id)).ownWord).toBe(0);
    await takeBack(admin, id, "A1");
    expect(await rowOf(admin, id, "A1")).toMatchObject({ result: "found", seenBy: "Ann", isOwnWord: true });

    // An asset is asked of whoever has it now, and one scan serves every order.
    await operate(alter, ["B1"], ann);
    expect(await unanswered()).toEqual(["Ann 1"]);
    const second = await newOrder(admin, { selection: { ids: [ids.A2] } });
    await admin.call(askStaffToCount, { id: second });
    const login = await admin.addSubUser({ staffId: ann.staffId, departments: [] });
    expect(await outcomes(login, "A2")).toEqual(["found Laptop A2"]);
    expect(await rowOf(admin, second, "A2")).toMatchObject({ result: "found", seenBy: "Ann", isOwnWord: true });
    expect(await notes()).toEqual([]);

    await admin.call(stopSelfCount, { id: second });
    await finish(admin, id);
    expect(await errorOf(ann, scanOwn, { texts: ["B1"] })).toBe("nothingToConfirm");
    expect(await details(admin, id)).toMatchObject({ ownWord: 2, counts: { found: 2, missing: 3 } });
    await admin.call(deleteOrder, { id });
    expect(await admin.scope.select("selfCounts").selectAll().execute()).toEqual([]);
  });
});
