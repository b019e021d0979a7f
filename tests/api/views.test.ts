import { expect, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { ParameterType, saveClassification } from "../../web/common/classifications/api.ts";
import { deleteDepartment } from "../../web/common/organization/departments.ts";
import { changePlace, suggestPlaces } from "../../web/common/places/api.ts";
import { deleteSubUser } from "../../web/common/sub-users/api.ts";
import { deleteView, listViews, saveView } from "../../web/common/views/api.ts";
import { onBothDatabases } from "../support/databases.ts";

const viewsOf = async (user) => (await user.call(listViews)).views;
const namesOf = async (user) => (await viewsOf(user)).map(({ name }) => name);
const save = (user, name, isShared, content = {}) =>
  user.call(saveView, { name, isShared, content: { filter: {}, columns: [], ...content } });
const codesIn = async (user, { filter, sortKey, isASC }) =>
  (await user.call(listAssets, { ...filter, sortKey, isASC })).assets.map(({ assetCoding }) => assetCoding);

onBothDatabases("saved views", (server) => {
  test("a view is its author's until it is shared, and then outlives her", async () => {
    const admin = await server.newCompany();
    const author = await admin.addSubUser();
    const colleague = await admin.addSubUser();
    const { id } = await save(author, "闲置", false, { filter: { status: 2, keyword: "桌" } });
    await save(author, "Mine", false);
    expect(await namesOf(admin)).toEqual([]);
    await expect(admin.call(deleteView, { id })).rejects.toThrow("404");
    await expect(save(author, "ＭＩＮＥ", false)).rejects.toThrow("already a view named");
    await expect(save(author, "A", false, { filter: { statsu: 2 } })).rejects.toThrow(/400.*filter/);

    await author.call(saveView, { id, name: "闲置", isShared: true });
    const [shared] = await viewsOf(colleague);
    expect(shared).toMatchObject({ name: "闲置", mayChange: false, filter: { status: 2, keyword: "桌" } });
    await expect(colleague.call(deleteView, { id })).rejects.toThrow("Only its author");
    await admin.call(saveView, { ...shared, name: "闲置的桌子" });
    await expect(author.call(saveView, { ...shared, name: "桌子" })).rejects.toThrow(
      "Saved the shared view “闲置的桌子”",
    );

    await admin.call(deleteSubUser, { id: author.id });
    await save(colleague, "Mine", false);
    expect(await viewsOf(admin)).toMatchObject([{ name: "闲置的桌子", userName: "", mayChange: true }]);
    expect(await admin.scope.select("savedViews").select("id").execute()).toHaveLength(2);
  });

  test("a view shows the same assets after its place is renamed or merged, and the old text leads there", async () => {
    const admin = await server.newCompany();
    const locations = ["总部/301", "总部/301/柜子", "总部/3012", "分部/会议室", "分部/301"];
    const rows = await admin.addAssets(locations.map((location, at) => ({ code: `A${at}`, name: "桌", location })));
    const order = { sortKey: "assetCoding", isASC: true };
    const filters = [
      { placeId: rows[0].placeId },
      { depositSite: "总部/301" },
      { depositSite: "会议" },
      { depositSite: "301" },
    ];
    for (const [at, filter] of filters.entries()) await save(admin, `${at}`, false, { filter, ...order });
    await admin.call(changePlace, { id: rows[0].placeId, kind: "rename", to: "财务室" });
    await admin.call(changePlace, { id: rows[3].placeId, kind: "merge", to: "总部/财务室" });

    const shown = await Promise.all((await viewsOf(admin)).map((view) => codesIn(admin, view)));
    // The last text never meant one place, so it stays a text.
    expect(shown).toEqual([...Array(3).fill(["A0", "A1", "A3"]), ["A2", "A4"]]);
    const old = { text: "总部/301/柜子" };
    expect(await admin.call(suggestPlaces, old)).toMatchObject({ named: null, renamed: { id: rows[1].placeId } });
    const outsider = await admin.addSubUser({ departments: [await admin.addDepartment("财务部")] });
    expect((await outsider.call(suggestPlaces, old)).renamed).toBeUndefined();
  });

  test("a view follows a renamed parameter, unless it also shows assets that keep the old name", async () => {
    const admin = await server.newCompany();
    const define = (id, ...attributes) =>
      admin.call(saveClassification, {
        id,
        name: "电脑",
        attributes: attributes.map((names) => ({ ...names, type: ParameterType.text, items: [] })),
      });
    const classificationId = await define(undefined, { name: "内存" }, { name: "颜色" });
    await admin.addAssets([
      { code: "A1", name: "电脑", classificationId, attributes: '{"内存":"8","颜色":"黑"}' },
      { code: "A2", name: "电脑", classificationId, attributes: '{"内存":"16","颜色":"白"}' },
      { code: "B1", name: "椅子", attributes: '{"颜色":"黑"}' },
    ]);
    const memory = { sortKey: "parameter:内存", isASC: true, columns: ["parameter:内存"] };
    await save(admin, "1", true, { filter: { parameters: '[{"name":"内存","from":"8"}]' }, ...memory });
    const parameters = '[{"name":"颜色","is":"黑"}]';
    await save(admin, "2", true, { filter: { parameters, assetClassify: classificationId } });
    await save(admin, "3", true, { filter: { parameters }, columns: ["parameter:颜色"] });
    await define(classificationId, { name: "RAM", formerName: "内存" }, { name: "外壳", formerName: "颜色" });

    const views = await viewsOf(admin);
    expect(await Promise.all(views.map((view) => codesIn(admin, view)))).toEqual([["A1", "A2"], ["A1"], ["B1"]]);
    expect(views.map(({ columns }) => columns)).toEqual([["parameter:RAM"], [], ["parameter:颜色", "parameter:外壳"]]);
  });

  test("a shared view obeys its reader's scope and prices, and never widens when a department goes", async () => {
    const admin = await server.newCompany();
    const own = await admin.addDepartment("财务部");
    const emptied = await admin.addDepartment("筹备组");
    await admin.addAssets([
      { code: "A1", name: "桌", departmentId: own, priceFen: 100 },
      { code: "A2", name: "桌", priceFen: 900_000 },
    ]);
    const columns = ["name", "priceFen", "netValue", "parameter:税额", "parameter:颜色"];
    await save(admin, "1 all", true, { sortKey: "buyPrice", isASC: false, columns });
    await save(admin, "2 gone", true, { filter: { affiliatedDept: emptied } });
    const byAmounts = [{ minBuyPrice: 0 }, { blank: "unit,buyPrice" }, { parameters: '[{"name":"税额","from":"5"}]' }];
    for (const [at, filter] of byAmounts.entries()) await save(admin, `3 amounts ${at}`, true, { filter });
    await admin.call(deleteDepartment, { id: emptied });

    const clerk = await admin.addSubUser({ permissions: [], departments: [own] });
    const [all, gone, ...hidden] = await viewsOf(clerk);
    expect(hidden).toEqual([]);
    expect([all.sortKey, all.columns]).toEqual([undefined, ["name", "parameter:颜色"]]);
    expect(await codesIn(clerk, all)).toEqual(["A1"]);
    expect(await codesIn(admin, gone)).toEqual([]);
    for (const filter of byAmounts) {
      await expect(save(clerk, "Mine", false, { filter })).rejects.toThrow("See prices");
    }

    const accountant = await admin.addSubUser({ permissions: [Permission.seePrices] });
    const [priced, ...others] = await viewsOf(accountant);
    expect([priced.columns, others.length]).toEqual([columns, 4]);
    expect(await codesIn(accountant, priced)).toEqual(["A2", "A1"]);
  });
});
