import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../web/common/assets/life-cycle.ts";
import { AssetStatus } from "../../web/common/assets/model.ts";
import { ASSET_SORT_KEYS, listAssets, UNINDEXED_SORT_KEYS } from "../../web/common/assets/query.ts";
import { fold } from "../../web/common/fold.ts";
import { presentAssets } from "../../web/server/features/assets/query/present.ts";
import { BLOCK } from "../../web/server/features/assets/search/bits.ts";
import { purgeAssets, updateAssets } from "../../web/server/features/assets/store/index.ts";
import { circumstancesOf, editOf, nextRow } from "../../web/server/features/assets/store/rows.ts";
import { onBothDatabases } from "../support/databases.ts";
import { fillRegister } from "../support/register.ts";

const unit = fc.constantFrom(..."电脑桌aAＡb0%_\\ ß㈱𠀀");
const text = fc.string({ unit, maxLength: 6 });
const word = fc.string({ unit, minLength: 1, maxLength: 4 });
const day = fc.constantFrom("2020-01-31", "2020-02-01", "2099-05-05");
const has = (texts, part) => texts.some((each) => fold(each).includes(fold(part.trim())));

/** What the list must give, by a plain scan of all the company's live assets. */
function scan(assets, { keyword = "", depositSite = "", status, affiliatedDept, neverPrinted, beginExpireDate }) {
  return assets.filter(
    (asset) =>
      has([asset.assetCoding, asset.assetName, asset.specifications, asset.supplier], keyword) &&
      has([asset.depositSite], depositSite) &&
      (!status || asset.status === status) &&
      (!affiliatedDept || asset.affiliatedDept === affiliatedDept) &&
      (!neverPrinted || !asset.printTime) &&
      (!beginExpireDate || (asset.expireDate ?? "") >= beginExpireDate),
  );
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
  test("after any changes, search finds what a substring scan finds and the summaries equal a recount", async () => {
    const admin = await server.newCompany();
    const departments = [await admin.addDepartment("甲"), await admin.addDepartment("乙")];
    const clerk = await admin.addSubUser({ departments: [departments[0]] });
    const status = fc.constantFrom(2, 4, 32);
    const fields = fc.record(
      {
        name: text,
        specifications: text,
        supplier: text,
        location: text,
        status,
        expiresOn: day,
        storedOn: day,
        departmentId: fc.constantFrom(null, ...departments),
        priceFen: fc.nat(999),
        quantity: fc.integer({ min: 1, max: 3 }),
        printedAt: fc.constantFrom(null, 5),
        deletedAt: fc.constantFrom(null, null, Date.now()),
      },
      { requiredKeys: [] },
    );
    const filter = fc.record(
      {
        keyword: word,
        depositSite: word,
        status,
        affiliatedDept: fc.constantFrom(...departments),
        neverPrinted: fc.boolean(),
        beginExpireDate: day,
      },
      { requiredKeys: [] },
    );
    const round = fc.record({
      added: fc.array(fields, { minLength: 10, maxLength: 20 }),
      edits: fc.array(fields, { maxLength: 15 }),
      gap: fc.nat(BLOCK),
      filters: fc.array(fc.oneof(filter, fc.record({ keyword: word })), { minLength: 8, maxLength: 8 }),
    });
    const borrower = await admin.addStaff("借用人");
    const withUser = (asset) => (asset.status === AssetStatus.borrowed ? { ...asset, staffId: borrower } : asset);
    let serial = 0;
    let matches = 0;
    for (const { added, edits, gap, filters } of fc.sample(round, { seed: 9, numRuns: 12 })) {
      await admin.scope.write((tx) => tx.newIds(gap));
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
      for (const each of filters) {
        for (const [user, visible] of [
          [admin, assets],
          [clerk, scan(assets, { affiliatedDept: departments[0] })],
        ]) {
          const expected = scan(visible, each).map(({ id }) => id);
          const answer = await user.call(listAssets, { ...each, length: 500 });
          expect([answer.filterAssetCount, answer.assets.map(({ id }) => id)], JSON.stringify(each)).toEqual([
            expected.length,
            expected,
          ]);
          matches += expected.length;
        }
      }
      await expectSummariesToEqualRecount(admin);
    }
    expect(matches).toBeGreaterThan(500);
  });

  test("in a register too large to name by ids, any page is that part of the sorted scan", async () => {
    const admin = await server.newCompany();
    await fillRegister(admin.scope, 3000);
    const { id: top } = await admin.scope.select("departments").select("id").executeTakeFirst();
    const departmentId = await admin.addDepartment("A", await admin.addDepartment("B", top));
    await admin.addAssets([
      { code: "空", name: "科技馆" },
      { code: "深", name: "科技馆", departmentId, lastTransactionKind: 2, pictureId: 1, attributes: '{"a":"1"}' },
    ]);
    const assets = await liveAssets(admin);
    const named = {
      DeptName: "affiliatedDept",
      FirstDeptName: "affiliatedDept",
      StaffName: "affiliatedStaff",
      ClassifyName: "assetClassify",
    };
    const compare = (a, b) => (a === b ? 0 : a === null || (b !== null && a < b) ? -1 : 1);
    const request = fc.record({
      filter: fc.constantFrom(
        {},
        { keyword: "科技" },
        { keyword: "有限公司", status: 4 },
        { keyword: "0" },
        { status: 4 },
        { depositSite: "号楼1" },
        { keyword: "zc20", beginExpireDate: "2021-01-01" },
      ),
      sortKey: fc.constantFrom(
        "id",
        ...Object.keys(named),
        ...ASSET_SORT_KEYS.filter((key) => !["createTime", ...Object.values(named)].includes(key)),
      ),
      isASC: fc.boolean(),
      location: fc.oneof(fc.constant(0), fc.nat(3000)),
    });
    const rare = ["FirstDeptName", ...UNINDEXED_SORT_KEYS].flatMap((sortKey) =>
      [{}, { keyword: "科技馆" }].map((filter) => ({ filter, sortKey, isASC: false, location: 0 })),
    );
    for (const { filter, sortKey, isASC, location } of [...rare, ...fc.sample(request, { seed: 9, numRuns: 120 })]) {
      const keys = [sortKey, named[sortKey] ?? "id", "id"];
      const sorted = scan(assets, filter).sort(
        (a, b) => keys.reduce((order, key) => order || compare(a[key], b[key]), 0) * (isASC ? 1 : -1),
      );
      const answer = await admin.call(listAssets, { ...filter, sortKey, isASC, location, length: 20 });
      expect(
        [answer.filterAssetCount, answer.assets.map(({ id }) => id)],
        JSON.stringify([filter, sortKey, isASC, location]),
      ).toEqual([sorted.length, sorted.slice(location, location + 20).map(({ id }) => id)]);
    }
    await expectSummariesToEqualRecount(admin);
  });
});
