import * as api from "../../../../web/common/transactions/api.ts";
import { ANY_TRANSACTION, TransactionKind } from "../../../../web/common/transactions/kinds.ts";
import { ANYONE, BLIND, rule } from "../rule.ts";

const terms = ({ asset, department, staff, secret }, businessStatus) => ({
  businessStatus,
  AssetIds: [asset.id],
  affiliatedDept: department,
  affiliatedStaff: staff,
  remark: secret("remark"),
});
const lend = (world) => world.admin.call(api.createTransaction, terms(world, TransactionKind.borrow));
const ofLoan = async (world) => ({ businessId: await lend(world) });
const afterLoan = (world) => lend(world).then(() => ({}));
const NEEDS = { alter: [104], receive: [105], borrow: [106], maintain: [107], scrap: [108] };

export const rules = [
  ...Object.entries(NEEDS).map(([kind, needs]) =>
    rule(api.createTransaction, { needs, input: (world) => terms(world, TransactionKind[kind]) }),
  ),
  rule(api.createTransaction, {
    needs: [105, 106],
    input: (world) => lend(world).then(() => terms(world, TransactionKind.return)),
  }),
  rule(api.deleteTransaction, { needs: NEEDS.borrow, input: async (world) => ({ id: await lend(world) }) }),
  rule(api.previewTransaction, {
    needs: ANY_TRANSACTION,
    ...BLIND,
    input: ({ asset }) => ({ businessStatus: TransactionKind.scrap, selection: { ids: [asset.id] } }),
  }),
  rule(api.listTransactions, { needs: "user", ...BLIND, input: afterLoan }),
  rule(api.allTransactions, { needs: "user", ...BLIND, input: afterLoan }),
  rule(api.transactionDetails, { needs: "user", input: ofLoan }),
  rule(api.slipLines, { needs: "user", input: ofLoan }),
  rule(api.transactionAssets, { needs: "user", input: ofLoan }),
  rule(api.transactionChanges, { needs: "user", input: ofLoan }),
  rule(api.transactionChanges, { needs: "user", input: ({ asset }) => ({ assetId: asset.id }) }),
  // The version is the company's: it tells that something happened, and not to what.
  rule(api.transactionVersion, { needs: "user", ...ANYONE, stranger: "blind", input: afterLoan }),
];
