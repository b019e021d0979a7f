import { Button } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { readImport } from "../../../common/import/api.ts";
import { formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useAddressId } from "../../ui/address.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { isUnderWay, StateTag } from "../parts.tsx";
import { useText } from "../text.ts";

export type FullRecord = OutputOf<typeof readImport>;

interface Props {
  title: string;
  actions?: (record: FullRecord) => ReactNode;
  children: (record: FullRecord) => ReactNode;
}

/** The frame of a page about the import that the address names. It follows one that is under way. */
export function RecordPage({ title, actions, children }: Props): ReactElement {
  const t = useText();
  const navigate = useNavigate();
  const recordID = Number(useAddressId()) || 0;
  const query = useCall(
    readImport,
    { recordID },
    { refetchInterval: ({ state }) => isUnderWay(state.data?.state) && 500 },
  );
  const buttons = (
    <>
      {query.data && actions?.(query.data)}
      <Button
        text={t("backToImport")}
        onClick={() => void navigate(query.data?.kind === "staff" ? "/organization/import" : "/asset/import")}
      />
    </>
  );
  return (
    <Page title={title} actions={buttons}>
      <Loaded query={query}>
        {(record) => (
          <>
            <div className="row">
              <StateTag record={record} />
              <strong className="import-file" title={record.name}>
                {record.name}
              </strong>
              <span className="muted">
                {formatMoment(record.importTime)} · {record.userName}
              </span>
            </div>
            {children(record)}
          </>
        )}
      </Loaded>
    </Page>
  );
}
