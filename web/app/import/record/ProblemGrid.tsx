import { Button, HTMLTable } from "@blueprintjs/core";
import { Download } from "@blueprintjs/icons";
import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { type ImportRecord, listImportProblems, refusedRowsFile } from "../../../common/import/api.ts";
import { refusedFileName } from "../../../common/import/file-names.ts";
import { withoutFlag } from "../../../common/import/problems.ts";
import { call } from "../../core/api.ts";
import { download } from "../../core/files.ts";
import { useCall } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { pageField, useAddressFilters } from "../../ui/address.ts";
import { showError } from "../../ui/feedback.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { Scrolling } from "../../ui/Scrolling.tsx";
import { TableHead } from "../../ui/TableHead.tsx";
import { useText } from "../text.ts";

type Entry = OutputOf<typeof listImportProblems>["problems"][number];

/** An import's refused rows, or the assets that its undo left alone. */
export function ProblemGrid({ recordID, leftAlone }: { recordID: number; leftAlone?: boolean }): ReactElement {
  const t = useText();
  const [{ page }, change] = useAddressFilters(pageField);
  const query = useCall(listImportProblems, { recordID, leftAlone, ...usePaging(page) }, { keep: true });
  const row = ({ sheet, row, column, message, assetId }: Entry): ReactElement => (
    <tr key={`${sheet} ${row} ${column} ${message}`}>
      {!leftAlone && <th scope="row">{[sheet, row].filter(Boolean).join(" ")}</th>}
      {!leftAlone && <td>{column}</td>}
      <td className="import-reason">
        {leftAlone && assetId ? <Link to={`/asset/details?id=${assetId}`}>{message}</Link> : withoutFlag(message)}
      </td>
    </tr>
  );
  const titles = leftAlone ? [t("leftAlone")] : [t("row"), t("column"), t("reason")];
  return (
    <Loaded query={query}>
      {({ count, problems }) => (
        <>
          <Scrolling className="panel grow import-scroll" key={page}>
            <HTMLTable className="import-rows" compact aria-label={t(leftAlone ? "leftAlone" : "refusedRows")}>
              <TableHead titles={titles} />
              <tbody>{problems.map(row)}</tbody>
            </HTMLTable>
          </Scrolling>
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
