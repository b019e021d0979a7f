import { untick } from "../assets/selection.ts";
import { FormFooter } from "../ui/FormFooter.tsx";
import { ChosenNotices } from "./ChosenNotices.tsx";
import { asSeen, type Chosen, listOf, useAssetsAsOpened } from "./chosen.ts";
import "./transactions.css";
import { Button, NonIdealState } from "@blueprintjs/core";
import { SmallCross } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { Navigate, useLocation, useNavigate } from "react-router-dom";
import { type SeenAssets, seenOf } from "../../common/assets/query.ts";
import { createTransaction, previewTransaction, transactionKind } from "../../common/transactions/api.ts";
import { KIND_ORDER, KINDS, TransactionKind } from "../../common/transactions/kinds.ts";
import { AssetFinder } from "../assets/AssetFinder.tsx";
import { type AssetColumn, useAssetColumns } from "../assets/columns.tsx";
import { transactionPath } from "../assets/paths.ts";
import { selectionOf } from "../assets/selection-address.ts";
import { isRefusal } from "../core/api.ts";
import { today } from "../core/clock.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useMay, useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { isApprovalNeeded, useAsking } from "../ui/approval.ts";
import { DraftNotice, type OpenDraft, useDraftForm, WithDraft } from "../ui/draft-form.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { ignoreEnter, useSubmission } from "../ui/form.ts";
import { Grid } from "../ui/Grid.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { SubmitButton } from "../ui/SubmitButton.tsx";
import { useCommonText } from "../ui/text.ts";
import {
  blankValues,
  problemsOf,
  REFUSALS,
  TRANSACTION_DRAFTS,
  type TransactionValues,
  wireTerms,
} from "./form-values.ts";
import { TransactionFields } from "./TransactionFields.tsx";
import { useText } from "./text.ts";

interface TransactionFormProps {
  kind: TransactionKind;
  /** The assets that the address names. */
  given: SeenAssets;
  draft: OpenDraft<TransactionValues>;
}

function TransactionForm({ kind, given, draft }: TransactionFormProps): ReactElement {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const fields = useAssetColumns();
  const name = KINDS[kind].name[useLanguage()];
  const title = t("formTitle", { kind: name });
  const form = useDraftForm(draft, {
    fresh: blankValues(given, useSession().userName),
    title: () => title,
    validate: (values) => problemsOf(kind, values),
    refusals: REFUSALS,
  });
  const [page, setPage] = useState(1);
  const chosen = form.values.assets;
  const selection = { ids: chosen.ids };
  const query = useCall(previewTransaction, { businessStatus: kind, selection, ...usePaging(page) }, { keep: true });
  const { ids = [], revisions = [], repairedCount = 0 } = query.data ?? {};
  const current = { ids, revisions };

  const edit = (change: (all: Chosen[]) => Chosen[]): void =>
    form.update(({ assets }) => ({ assets: seenOf(change(listOf(assets))) }));
  function takeOut(outIds: readonly number[]): void {
    const out = new Set(outIds);
    edit((all) => all.filter(({ id }) => !out.has(id)));
  }
  const add = (found: Chosen): void =>
    edit((all) => [all.find(({ id }) => id === found.id) ?? found, ...all.filter(({ id }) => id !== found.id)]);

  const create = useAction(createTransaction, { quiet: true, key: form.requestKey });
  const ask = useAsking();
  const { usesRequests } = useSession();

  /** Answers with the path of the operation or of the request for it, or with nothing if she makes neither. */
  async function enter(): Promise<string | undefined> {
    const terms = wireTerms(form.values);
    const request = { ...terms, kind: KINDS[kind].key, assetIds: ids };
    const { date } = form.values.at;
    const isBooking = usesRequests && kind === TransactionKind.borrow && date > today();
    if (isBooking) return ask({ ...request, fromDate: date }, form.requestKey);
    try {
      const id = await create.mutateAsync({ ...terms, businessStatus: kind, selection: asSeen(current, chosen) });
      showSuccess(common("saved"));
      return transactionPath(id);
    } catch (error) {
      if (!isApprovalNeeded(error)) throw error;
      return ask(request, form.requestKey);
    }
  }

  const { pending, failure, onSubmit } = useSubmission(
    async () => {
      const path = await enter();
      if (!path) return;
      untick(ids);
      form.end();
      await navigate(path, { replace: true });
    },
    form.check,
    form.showRefusal,
  );

  // The refusal says "this asset" of one that the list no longer shows.
  const hasLeftScope = ids.length < chosen.ids.length && isRefusal(create.error, "outOfScope");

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
        onClick={() => takeOut([id])}
      />
    ),
  };
  const columns: AssetColumn[] = [
    removal,
    fields.code,
    fields.name,
    fields.status,
    fields.departmentId,
    fields.staffId,
    fields.location,
  ];
  function cancel(): void {
    form.end();
    // Opened from a link or a bookmark, the page before it is not ours.
    if (history.state?.idx > 0) void navigate(-1);
    else void navigate("/asset/business");
  }

  return (
    <Page title={title}>
      <DraftNotice form={form} />
      <AssetFinder
        from={KINDS[kind].from}
        chosenIds={chosen.ids}
        disabled={pending}
        onFound={add}
        onTakeOut={(id) => takeOut([id])}
      />
      <ChosenNotices
        kind={kind}
        chosen={chosen}
        query={query}
        onTakeOut={takeOut}
        onRenew={(assets) => form.set({ assets })}
      />
      <Loaded query={query}>
        {({ assets }) => (
          <div className="stack transaction-assets">
            <Grid
              label={t("assets")}
              rows={assets}
              columns={columns}
              rowName={({ assetCoding }) => assetCoding}
              pageKey={page}
              empty={<NonIdealState title={t("noneChosen")} description={t("noneChosenHint")} />}
            />
            <Pager page={page} total={ids.length} onPage={setPage} />
          </div>
        )}
      </Loaded>
      <form id="transaction" noValidate className="transaction-form" onSubmit={onSubmit} onKeyDown={ignoreEnter}>
        <TransactionFields kind={kind} form={form} repairedCount={repairedCount} />
      </form>
      <FormFooter failure={failure && hasLeftScope ? t("leftScope") : failure}>
        <SubmitButton
          form="transaction"
          text={t("submit")}
          pending={pending}
          disabled={!query.data || query.isPlaceholderData}
        />
        <Button text={common("cancel")} onClick={cancel} />
      </FormFooter>
    </Page>
  );
}

function FormOfAddress({ kind, search }: { kind: TransactionKind; search: string }): ReactElement {
  const query = useAssetsAsOpened(selectionOf(new URLSearchParams(search)) ?? { ids: [] });
  return (
    <Loaded query={query}>
      {(given) => (
        <WithDraft kind={TRANSACTION_DRAFTS} record={search}>
          {(draft) => <TransactionForm kind={kind} given={given} draft={draft} />}
        </WithDraft>
      )}
    </Loaded>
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
  return <FormOfAddress kind={kind} search={search} />;
}
