import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../web/common/assets/life-cycle.ts";
import { AssetStatus } from "../../web/common/assets/model.ts";
import * as api from "../../web/common/assets/query.ts";
import { BLOCK } from "../../web/common/assets/search/bits.ts";
import { presentAssets } from "../../web/server/features/assets/query/present.ts";
import { selectedIds } from "../../web/server/features/assets/query/select.ts";
import { purgeAssets, updateAssets } from "../../web/server/features/assets/store/index.ts";
import { circumstancesOf, editOf, nextRow } from "../../web/server/features/assets/store/rows.ts";
import { onBothDatabases } from "../support/databases.ts";
import { scan, sorted } from "../support/plain-scan.ts";
import { fillRegister } from "../support/register.ts";

const unit = fc.constantFrom(..."电脑重曾dnczaAＡ019%_\\ ß㈱𠀀");
const text = fc.string({ unit, maxLength: 6 });
const word = fc.oneof(fc.string({ unit, minLength: 1, maxLength: 3 }), fc.constantFrom("dn", "zd", "cz", "nd", "zc"));
const day = fc.constantFrom("2020-01-31", "2020-02-01", "2099-05-05");
const value = fc.oneof(text, fc.constantFrom("2", "10", "-1.5", "1,200.50", "2020-2-1", "2020-01-31"));
/** Some are too long for the index. */
const padding = fc.constantFrom(0, 0, 0, 700).map((length) => "长".repeat(length));
const parameterName = fc.constantFrom("颜色", "税额");
const someOf = (fields) => fc.record(fields, { requiredKeys: [] });
const oneOf = (fields) => fc.oneof(...Object.entries(fields).map(([name, each]) => fc.record({ [name]: each })));
const SORT_KEYS = [...api.ASSET_SORT_KEYS, "parameter:颜色", "parameter:税额"];
const idsOf = (assets) => assets.map(({ id }) => id);

function anyFields(departments, people) {
  const texts = ["name", "specifications", "unit", "supplier", "manufacturer", "serial", "orderNumber", "epc", "tid"];
  return someOf({
    ...Object.fromEntries(texts.map((field) => [field, text])),
    location: fc.oneof(text, fc.constantFrom("总部", "总部/重2", "总部/重10")),
    remark: fc.tuple(padding, text).map((parts) => parts.join("")),
    attributes: someOf({ 颜色: value, 税额: value, 说明: padding }).map((values) => JSON.stringify(values)),
    status: fc.constantFrom(2, 4, 32),
    expiresOn: day,
    storedOn: day,
    warrantyEnd: fc.option(day),
    departmentId: fc.constantFrom(null, ...departments),
    staffId: fc.constantFrom(null, ...people),
    priceFen: fc.option(fc.oneof(fc.nat(999), fc.constant(2 ** 40))),
    boughtOn: fc.constantFrom("2019-03-05", "2019-03-05", null),
    lifeMonths: fc.constantFrom(12, 600, 600, null),
    quantity: fc.integer({ min: 1, max: 3 }),
    printedAt: fc.constantFrom(null, 5),
    deletedAt: fc.constantFrom(null, null, Date.now()),
  });
}

function anyFilter(departments, people) {
  const keyword = fc.array(word, { minLength: 1, maxLength: 2 }).map((words) => words.join(" "));
  const condition = oneOf({ contains: word, is: value, from: value, to: value, blank: fc.boolean() });
  const one = oneOf({
    status: fc.constantFrom(2, 4, 32),
    notScrapped: fc.boolean(),
    expired: fc.boolean(),
    neverPrinted: fc.boolean(),
    affiliatedDept: fc.constantFrom(...departments),
    affiliatedStaff: fc.constantFrom(...people),
    beginExpireDate: day,
    endStorageDate: day,
    endWarrantyEnd: day,
    minBuyPrice: fc.constantFrom(0, 4.99),
    maxBuyPrice: fc.constantFrom(0, 4.99),
    minNetValue: fc.constantFrom(0, 0.01, 3),
    maxNetValue: fc.constantFrom(0, 3),
    minQuantity: fc.nat(3),
    blank: fc.constantFrom(...api.BLANKABLE_COLUMNS),
    filled: fc.constantFrom("remark,serial", "buyPrice", "affiliatedStaff"),
  });
  const any = fc.oneof(
    fc.record({ keyword }),
    one,
    oneOf(Object.fromEntries(api.TEXT_FILTERS.map((column) => [column, word]))),
    fc.tuple(parameterName, condition).map(([name, more]) => ({ parameters: JSON.stringify([{ name, ...more }]) })),
  );
  return fc.array(any, { minLength: 1, maxLength: 2 }).map((filters) => Object.assign({}, ...filters));
}

const liveAssets = async ({ scope }) =>
  presentAssets(scope, await scope.assets().selectAll().orderBy("id", "desc").execute());

function sums(rows, keyOf, valuesOf) {
  const totals = {};
  for (const row of rows)
    totals[keyOf(row)] = valuesOf(row).map((value, at) => value + (totals[keyOf(row)]?.[at] ?? 0));
  return totals;
}

async function expectSummariesToEqualRecount({ scope }) {
  const rows = await scope.assets().selectAll().execute();
  const totalKey = (row) => [row.departmentId ?? 0, row.classificationId ?? 0, row.status, row.storedOn];
  expect(
    sums(await scope.select("assetTotals").selectAll().execute(), totalKey, (row) => [
      row.assets,
      row.quantity,
      row.valueFen,
      row.unprinted,
    ]),
  ).toEqual(sums(rows, totalKey, (row) => [1, row.quantity, row.priceFen ?? 0, Number(row.printedAt === null)]));
  const expiryKey = (row) => [row.month ?? row.expiresOn.slice(0, 7), row.departmentId ?? 0, row.storedOn];
  expect(sums(await scope.select("assetExpiries").selectAll().execute(), expiryKey, (row) => [row.assets])).toEqual(
    sums(
      rows.filter((row) => row.expiresOn && row.status !== 32),
      expiryKey,
      () => [1],
    ),
  );
}

/** The details always change. The rest does where the life cycle allows it, and moving in or out of the bin comes first. */
function updateOf(tx, before, { deletedAt = before.deletedAt, ...fields }) {
  const { event, patch } = editOf(fields);
  const bin = deletedAt === null ? { kind: "restore" } : { kind: "delete", at: deletedAt };
  const update = { before, patch, event: (deletedAt === null) === (before.deletedAt === null) ? event : bin };
  return nextRow(update, circumstancesOf(tx)) instanceof Refusal ? { before, patch } : update;
}

onBothDatabases("search and summaries", (server) => {
  test("after any changes, the list gives what a plain scan gives and the summaries equal a recount", async () => {
    const admin = await server.newCompany();
    const top = await admin.addDepartment("重电");
    const departments = [await admin.addDepartment("脑a", top), top, await admin.addDepartment("曾")];
    const people = [await admin.addStaff("曾电", null, { jobNumber: "A1" }), await admin.addStaff("脑脑")];
    const clerk = await admin.addSubUser({ departments: [departments[0]], permissions: [] });
    const fields = anyFields(departments, people);
    const request = fc.record({
      filter: anyFilter(departments, people),
      order: fc.record({ sortKey: fc.constantFrom(...SORT_KEYS), isASC: fc.boolean() }),
      location: fc.constantFrom(0, 0, 3, 20),
    });
    const round = fc.record({
      added: fc.array(fields, { minLength: 10, maxLength: 20 }),
      edits: fc.array(fields, { maxLength: 15 }),
      newName: text,
      gap: fc.nat(BLOCK),
      requests: fc.array(request, { minLength: 20, maxLength: 20 }),
    });
    const withUser = (asset) => ({ ...asset, staffId: asset.status === AssetStatus.inUse ? asset.staffId : undefined });
    let serial = 0;
    let matches = 0;
    for (const { added, edits, newName, gap, requests } of fc.sample(round, { seed: 9, numRuns: 10 })) {
      await admin.scope.write(async (tx) => {
        await tx.newIds(gap);
        await tx
          .update("staff")
          .set({ name: `脑${newName}` })
          .where("id", "=", people[1])
          .execute();
      });
      const entered = await admin.addAssets(
        added.map((asset) => ({ code: `0${++serial}`, name: "", ...withUser(asset) })),
      );
      await admin.scope.write(async (tx) => {
        const binned = entered.filter((_, at) => added[at].deletedAt);
        await updateAssets(
          tx,
          binned.map((before) => updateOf(tx, before, { deletedAt: 1 })),
          { kind: "delete" },
        );
        const rows = await tx.assets("both").selectAll().orderBy("name").limit(edits.length).execute();
        const changed = await updateAssets(
          tx,
          rows.map((before, at) => updateOf(tx, before, withUser(edits[at]))),
          { kind: "edit" },
        );
        await purgeAssets(
          tx,
          changed
            .filter(({ deletedAt }) => deletedAt !== null)
            .slice(1)
            .map(({ id }) => id),
        );
      });
      const assets = await liveAssets(admin);
      const known = { today: admin.scope.today(), tree: await admin.scope.departmentTree() };
      for (const { filter, order, location } of requests) {
        const asked = JSON.stringify([filter, order, location]);
        const expected = idsOf(sorted(scan(assets, filter, known), order));
        const answer = await admin.call(api.listAssets, { ...filter, ...order, location, length: 15 });
        const page = expected.slice(location, location + 15);
        expect([answer.filterAssetCount, idsOf(answer.assets)], asked).toEqual([expected.length, page]);
        expect(await selectedIds(admin.scope, { filter: api.assetFilter.parse(filter), ...order }), asked).toEqual(
          expected,
        );
        matches += expected.length;

        const narrow = await clerk.send(api.listAssets, { ...filter, ...order, length: 500 });
        if (/price|surplus|netValue|税额/i.test(asked)) {
          expect(narrow.error, asked).toBe("pricesHidden");
          continue;
        }
        const own = assets.filter(({ affiliatedDept }) => affiliatedDept === departments[0]);
        const seen = scan(own, filter, { ...known, hiddenParameter: "税额" });
        expect(idsOf(narrow.resultInfo.assets), asked).toEqual(idsOf(sorted(seen, order)));
      }
      await expectSummariesToEqualRecount(admin);
    }
    expect(matches).toBeGreaterThan(1500);

    // Nothing of an asset outlives it in the index.
    await admin.scope.write(async (tx) => purgeAssets(tx, idsOf(await tx.assets("both").select("id").execute())));
    for (const table of ["assetIndex", "assetColumns"])
      expect(await admin.scope.select(table).select("field").execute()).toEqual([]);
  });

  test("in a register too large to name by ids, any page is that part of the sorted scan", async () => {
    const admin = await server.newCompany();
    await fillRegister(admin.scope, 3000, { detailed: true });
    const { id: top } = await admin.scope.select("departments").select("id").executeTakeFirst();
    const departmentId = await admin.addDepartment("A", await admin.addDepartment("B", top));
    await admin.addAssets([
      { code: "空", name: "科技馆" },
      { code: "深", name: "科技馆", departmentId, lastTransactionKind: 2, pictureId: 1, attributes: '{"a":"1"}' },
    ]);
    const assets = await liveAssets(admin);
    const known = { today: admin.scope.today(), tree: await admin.scope.departmentTree() };
    const request = fc.record({
      filter: fc.constantFrom(
        {},
        { keyword: "科技" },
        { keyword: "有限公司 zc20", status: 4 },
        { keyword: "0" },
        { status: 4 },
        { depositSite: "号楼/1" },
        { minNetValue: 0.01, maxNetValue: 5000 },
        { minBuyPrice: 5000, beginBuyDate: "2018-01-01" },
      ),
      sortKey: fc.constantFrom(...api.ASSET_SORT_KEYS, "parameter:内存", "parameter:合同号"),
      isASC: fc.boolean(),
      location: fc.oneof(fc.constant(0), fc.nat(3000)),
    });
    const rare = ["FirstDeptName", "netValue", ...api.UNINDEXED_SORT_KEYS].flatMap((sortKey) =>
      [{}, { keyword: "科技馆" }].map((filter) => ({ filter, sortKey, isASC: false, location: 0 })),
    );
    for (const { filter, location, ...order } of [...rare, ...fc.sample(request, { seed: 9, numRuns: 100 })]) {
      const expected = idsOf(sorted(scan(assets, filter, known), order));
      const answer = await admin.call(api.listAssets, { ...filter, ...order, location, length: 20 });
      expect([answer.filterAssetCount, idsOf(answer.assets)], JSON.stringify([filter, order, location])).toEqual([
        expected.length,
        expected.slice(location, location + 20),
      ]);
    }
    await expectSummariesToEqualRecount(admin);
  });
});
