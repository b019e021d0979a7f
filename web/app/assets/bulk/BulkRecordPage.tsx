import { Button, Callout } from "@blueprintjs/core";
import { Undo } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { bulkEditDetails, undoBulkEdit } from "../../../common/assets/bulk.ts";
import { formatCount, formatMoment } from "../../core/format.ts";
import { useAction, useCall } from "../../core/queries.ts";
import { pageField, useAddressFilters, useAddressId } from "../../ui/address.ts";
import { type Fact, Facts } from "../../ui/Facts.tsx";
import { confirm, showSuccess } from "../../ui/feedback.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { ReprintOffer } from "../../ui/ReprintOffer.tsx";
import { BULK_EDITS_PATH } from "../paths.ts";
import { useAssetText } from "../text.ts";
import { BulkLines } from "./BulkLines.tsx";
import { useBulkText } from "./text.ts";

interface BulkRecordProps {
  edit: OutputOf<typeof bulkEditDetails>;
  page?: number;
  onPage: (page: number) => void;
}

function BulkRecord({ edit, page, onPage }: BulkRecordProps): ReactElement {
  const t = useBulkText();
  const assetText = useAssetText();
  const undo = useAction(undoBulkEdit);
  const { id, changedCount, undoneCount, lineCount, lines } = edit;
  const standing = changedCount - undoneCount;

  async function askToUndo(): Promise<void> {
    if (!(await confirm({ message: t("confirmUndo", { total: formatCount(standing) }), action: t("undo") }))) return;
    undo.mutate(
      { id },
      {
        onSuccess(answer) {
          if (answer.undoneCount > 0) showSuccess(t("undone", { total: formatCount(answer.undoneCount) }));
          onPage(1);
        },
      },
    );
  }

  const facts: Fact[] = [
    [t("what"), edit.title],
    [t("changedCount"), formatCount(changedCount)],
    [t("who"), edit.userName],
    [t("when"), formatMoment(edit.createTime)],
  ];
  if (edit.undoTime) facts.push([t("undoneCount"), `${formatCount(undoneCount)} · ${formatMoment(edit.undoTime)}`]);
  const actions = (
    <>
      {standing > 0 && <Button icon={<Undo />} text={t("undo")} loading={undo.isPending} onClick={askToUndo} />}
      <LinkButton to={BULK_EDITS_PATH} text={t("records")} />
      <LinkButton to="/asset/list" text={assetText("list")} />
    </>
  );
  return (
    <Page title={t("edit")} actions={actions}>
      {edit.undoTime && standing > 0 && (
        <Callout compact intent="warning" icon={null} role="status">
          {t("leftAlone", { total: formatCount(standing) })}
        </Callout>
      )}
      <ReprintOffer among={{ changedBy: String(id) }} />
      <div className="panel stack">
        <Facts facts={facts} />
        <BulkLines lines={lines} />
        {lineCount < changedCount && (
          <p className="muted">{t("notListed", { total: formatCount(changedCount - lineCount) })}</p>
        )}
        {lineCount > lines.length && <Pager page={page} total={lineCount} onPage={onPage} />}
      </div>
    </Page>
  );
}

export default function BulkRecordPage(): ReactElement {
  const id = useAddressId();
  const [{ page }, change] = useAddressFilters(pageField);
  const query = useCall(bulkEditDetails, { id, ...usePaging(page) });
  return (
    <Loaded query={query}>
      {(edit) => <BulkRecord edit={edit} page={page} onPage={(to) => change({ page: to })} />}
    </Loaded>
  );
}
