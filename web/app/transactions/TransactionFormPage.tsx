import "./transactions.css";
import { Button, Callout, InputGroup, NonIdealState } from "@blueprintjs/core";
import { Barcode, SmallCross } from "@blueprintjs/icons";
import { type KeyboardEvent, type ReactElement, useState } from "react";
import { Navigate, useLocation, useNavigate } from "react-router-dom";
import { findAsset } from "../../common/assets/api.ts";
import type { AssetSelection } from "../../common/assets/query.ts";
import { codeOfScan } from "../../common/inventory/model.ts";
import { createTransaction, previewTransaction, transactionKind } from "../../common/transactions/api.ts";
import { KIND_ORDER, KINDS, type TransactionKind } from "../../common/transactions/kinds.ts";
import { type AssetColumn, useAssetColumns } from "../assets/columns.tsx";
import { transactionPath } from "../assets/paths.ts";
import { selectionOf } from "../assets/selection-address.ts";
import { call } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { Failure } from "../ui/Failure.tsx";
import { showError, showSuccess } from "../ui/feedback.tsx";
import { useSubmission } from "../ui/form.ts";
import { Grid } from "../ui/Grid.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { SubmitButton } from "../ui/SubmitButton.tsx";
import { useCommonText } from "../ui/text.ts";
import { TransactionFields, useTerms, wireTerms } from "./TransactionFields.tsx";
import { useText } from "./text.ts";

/** A barcode reader types the code and Enter, and may begin the next before the server has answered. */
function CodeInput({ onFound, disabled }: { onFound: (id: number) => void; disabled: boolean }): ReactElement {
  const t = useText();
  const [typed, setTyped] = useState("");
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    setTyped("");
    if (typed.trim() !== "") call(findAsset, { code: codeOfScan(typed) }).then(({ id }) => onFound(id), showError);
  }
  return (
    <InputGroup
      aria-label={t("addByCode")}
      placeholder={t("addByCode")}
      leftIcon={<Barcode />}
      style={{ width: 340 }}
      disabled={disabled}
      onKeyDown={onKeyDown}
      value={typed}
      onValueChange={setTyped}
    />
  );
}

function TransactionForm({ kind, given }: { kind: TransactionKind; given: AssetSelection }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const fields = useAssetColumns();
  const name = KINDS[kind].name[useLanguage()];
  const [edited, setEdited] = useState<number[]>();
  const [page, setPage] = useState(1);
  const selection = edited ? { ids: edited } : given;
  const query = useCall(previewTransaction, { businessStatus: kind, selection, ...usePaging(page) }, { keep: true });
  const { ids = [], unfitIds = [] } = query.data ?? {};
  const gone =
    query.isSuccess && !query.isPlaceholderData && selection.ids ? new Set(selection.ids).size - ids.length : 0;
  const edit = (change: (ids: number[]) => number[]): void => setEdited((last) => change(last ?? ids));
  const takeOut = (out: ReadonlySet<number>): void => edit((all) => all.filter((id) => !out.has(id)));

  const form = useTerms(kind);
  const create = useAction(createTransaction, { quiet: true });
  const { pending, failure, onSubmit } = useSubmission(
    async () => {
      // The assets that were shown, not whatever matches the filter by now.
      const id = await create
        .mutateAsync({ ...wireTerms(form.values), businessStatus: kind, AssetIds: ids })
        .catch((error: unknown) => {
          void query.refetch();
          throw error;
        });
      showSuccess(common("saved"));
      await navigate(transactionPath(id), { replace: true });
    },
    form.check,
    form.showRefusal,
  );

  const removal: AssetColumn = {
    id: "remove",
    title: "",
    width: 40,
    frozen: true,
    cell: ({ id, assetCoding }) => (
      <Button
        size="small"
        variant="minimal"
        icon={<SmallCross />}
        aria-label={t("takeOut", { code: assetCoding })}
        onClick={() => takeOut(new Set([id]))}
      />
    ),
  };
  const columns: AssetColumn[] = [
    removal,
    // No link: a click on it would leave the form, and lose what was scanned.
    { ...fields.code, cell: ({ assetCoding }) => assetCoding },
    fields.name,
    fields.status,
    fields.departmentId,
    fields.staffId,
    fields.location,
  ];
  // Opened from a link or a bookmark, the page before it is not ours.
  const cancel = (): void => void (history.state?.idx > 0 ? navigate(-1) : navigate("/asset/business"));
  const actions = (
    <>
      <Button text={common("cancel")} onClick={cancel} />
      <SubmitButton
        form="transaction"
        text={t("submit")}
        pending={pending}
        disabled={!query.data || query.isPlaceholderData}
      />
    </>
  );

  return (
    <Page title={t("formTitle", { kind: name })} actions={actions}>
      <Failure message={failure} />
      <form id="transaction" noValidate className="transaction-form" onSubmit={onSubmit}>
        <TransactionFields kind={kind} form={form} />
      </form>
      {gone > 0 && (
        <Callout compact intent="warning" icon={null}>
          {t("gone", { total: formatCount(gone) })}
        </Callout>
      )}
      {unfitIds.length > 0 && (
        <Callout compact intent="warning" icon={null} className="row">
          <span className="grow">{t("unfit", { total: formatCount(unfitIds.length), kind: name })}</span>
          <Button size="small" text={t("leaveOut")} onClick={() => takeOut(new Set(unfitIds))} />
        </Callout>
      )}
      <Loaded query={query}>
        {({ assets }) => (
          <>
            <Grid
              label={t("assets")}
              rows={assets}
              columns={columns}
              rowName={({ assetCoding }) => assetCoding}
              pageKey={page}
              empty={<NonIdealState title={t("noneChosen")} description={t("noneChosenHint")} />}
            />
            <Pager page={page} total={ids.length} onPage={setPage}>
              <CodeInput disabled={pending} onFound={(id) => edit((all) => [...new Set([id, ...all])])} />
            </Pager>
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** `type` is a `businessStatus`, or its name. With `id` the address means an existing transaction. */
export default function TransactionFormPage(): ReactElement {
  const { search } = useLocation();
  const may = useMay();
  const params = new URLSearchParams(search);
  if (params.has("id")) return <Navigate replace to={`/asset/businessDetails${search}`} />;
  const type = params.get("type");
  const kind = transactionKind.safeParse(type).data ?? KIND_ORDER.find((each) => KINDS[each].key === type);
  if (!kind) return <Navigate replace to="/asset/business" />;
  if (!may(KINDS[kind].access)) return <Navigate replace to="/error/401" />;
  return <TransactionForm key={search} kind={kind} given={selectionOf(params) ?? { ids: [] }} />;
}
