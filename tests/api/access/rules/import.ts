import { Permission } from "../../../../web/common/api/permissions.ts";
import * as exporting from "../../../../web/common/export/api.ts";
import { downloadUpload } from "../../../../web/common/files/api.ts";
import * as api from "../../../../web/common/import/api.ts";
import { csv, importFile, upload } from "../../../support/sheets.ts";
import { ANYONE, BLIND, rule } from "../rule.ts";

const assetsOnly = [Permission.addAsset];
/** Which kind of import each permission opens is tested in import-staff.test.ts. */
const needs = [Permission.addAsset, Permission.organization];
const rows = ({ unique }) => [
  ["Code", "Name"],
  [unique("code"), unique()],
];
/** The caller's own import, with a refused row. */
const imported = async ({ caller, secret, price }) => {
  const amount = caller.scope.seesPrices ? String(price) : "";
  const content = [
    ["Code", "Name", "Price"],
    [secret("code"), secret(), amount],
    [secret("code"), "", amount],
  ];
  return { recordID: (await importFile(caller, content, {}, `${secret("file")}.csv`)).recordID };
};
const running = async (world) => {
  const { recordID } = await imported(world);
  await world.admin.scope.write((tx) =>
    tx.update("imports").set({ state: "running" }).where("id", "=", recordID).execute(),
  );
  return { recordID };
};
const uploaded = async (world) => {
  const { fileId } = await world.caller.call(api.uploadSheet, { file: new File([csv(rows(world))], "a.csv") });
  return { fileId };
};
const table = (world) => {
  const [titles, ...data] = rows(world);
  return {
    name: "a.csv",
    titleList: JSON.stringify(titles),
    dataList: JSON.stringify(data),
    matchDict: '{"assetCoding":0,"assetName":1}',
  };
};
const ids = ({ asset, staff, department }) => ({ ids: [asset.id, staff, department] });

// What a file may do inside a scope is tested in import.test.ts.
export const rules = [
  rule(api.uploadSheet, {
    needs: [Permission.addAsset, Permission.organization],
    ...ANYONE,
    input: (world) => ({ file: new File([csv(rows(world))], "a.csv") }),
  }),
  rule(downloadUpload, { needs: "user", by: "admin", input: uploaded }),
  rule(api.previewImport, { needs, input: uploaded }),
  rule(api.previewImport, {
    needs,
    also: [Permission.editAsset],
    stranger: "allowed",
    outsider: "allowed",
    input: ({ asset }) =>
      upload(
        [
          ["Code", "Name", "Price"],
          [asset.code, "Renamed", ""],
        ],
        { update: true, blankClears: true },
      ),
  }),
  rule(api.startImport, { needs, input: uploaded }),
  rule(api.previewImport, { needs, ...ANYONE, input: (world) => upload(rows(world)) }),
  rule(api.startImport, { needs, ...ANYONE, input: (world) => upload(rows(world)) }),
  rule(api.uploadExcel, {
    needs: assetsOnly,
    ...ANYONE,
    input: (world) => ({ suffix: "csv", fileData: upload(rows(world)).fileData }),
  }),
  rule(api.importTable, { needs: assetsOnly, ...ANYONE, input: table }),
  rule(api.importOrganization, {
    needs: [Permission.organization],
    ...ANYONE,
    input: ({ unique }) => upload([["Name"], [unique()]]),
  }),
  rule(api.latestImport, { needs: assetsOnly, ...BLIND, input: imported }),
  rule(api.listImports, { needs, ...BLIND, input: imported }),
  rule(api.readImport, { needs, input: imported }),
  rule(api.listImportProblems, { needs, input: imported }),
  rule(api.refusedRowsFile, { needs, input: imported }),
  rule(api.cancelImport, { needs, input: running }),
  rule(api.undoImport, { needs, input: imported }),
  rule(api.recallImport, {
    needs,
    stranger: "blind",
    outsider: "allowed",
    input: (world) => imported(world).then(() => upload([["Price", "Code", "Name"]])),
  }),
  rule(api.forgetImport, { needs, ...ANYONE, input: ({ unique }) => ({ headers: [unique()] }) }),
  rule(api.importLimit, { needs: "user", ...ANYONE }),
  rule(api.importTemplate, { needs: "public", ...ANYONE }),
  rule(exporting.exportAssetIds, { needs: [Permission.exportData], ...BLIND, input: () => ({ filter: {} }) }),
  rule(exporting.exportAssets, { needs: [Permission.exportData], ...BLIND, input: ids }),
  rule(exporting.exportNames, { needs: [Permission.exportData], ...BLIND, input: ids }),
];
