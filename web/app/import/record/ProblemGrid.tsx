import { Button } from "@blueprintjs/core";
import { Download } from "@blueprintjs/icons";
import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { type ImportRecord, listImportProblems, refusedRowsFile } from "../../../common/import/api.ts";
import { refusedFileName } from "../../../common/import/file-names.ts";
import { call } from "../../core/api.ts";
import { download } from "../../core/files.ts";
import { useCall } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { pageField, useAddressFilters } from "../../ui/address.ts";
import { showError } from "../../ui/feedback.tsx";
import { Grid, type GridColumn } from "../../ui/Grid.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { useText } from "../text.ts";

type Entry = OutputOf<typeof listImportProblems>["problems"][number];

/** An import's refused rows, or the assets that its undo left alone. */
export function ProblemGrid({ recordID, leftAlone }: { recordID: number; leftAlone?: boolean }): ReactElement {
  const t = useText();
  const [{ page }, change] = useAddressFilters(pageField);
  const query = useCall(listImportProblems, { recordID, leftAlone, ...usePaging(page) }, { keep: true });
  const link = ({ assetId, message }: Entry): ReactElement => (
    <Link to={`/asset/details?id=${assetId}`}>{message}</Link>
  );
  const columns: GridColumn<Entry>[] = leftAlone
    ? [{ id: "asset", title: t("leftAlone"), cell: link }]
    : [
        { id: "row", title: t("row"), width: 70, numeric: true, frozen: true, cell: ({ row }) => row },
        { id: "column", title: t("column"), width: 160, cell: ({ column }) => column ?? "" },
        { id: "reason", title: t("reason"), width: 700, cell: ({ message }) => message },
      ];
  return (
    <Loaded query={query}>
      {({ count, problems }) => (
        <>
          <Grid
            label={t(leftAlone ? "leftAlone" : "refusedRows")}
            rows={problems}
            columns={columns}
            rowName={({ message }) => message}
            pageKey={page}
          />
          <Pager page={page} total={count} onPage={(page) => change({ page })} />
        </>
      )}
    </Loaded>
  );
}

export function DownloadRefusedButton({ record: { recordID, name } }: { record: ImportRecord }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const save = useMutation({
    mutationFn: async () => download(await call(refusedRowsFile, { recordID }), refusedFileName(name, language)),
    onError: showError,
  });
  return (
    <Button icon={<Download />} text={t("downloadRefused")} disabled={save.isPending} onClick={() => save.mutate()} />
  );
}
