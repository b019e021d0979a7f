import "../assets.css";
import { Button, NonIdealState } from "@blueprintjs/core";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { Navigate, useNavigate, useSearchParams } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import { assetDetails, nextCode, saveAsset } from "../../../common/assets/api.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { listClassifications, type Parameter } from "../../../common/classifications/api.ts";
import { CallError } from "../../core/api.ts";
import { useAction, useCall } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { Failure } from "../../ui/Failure.tsx";
import { showSuccess } from "../../ui/feedback.tsx";
import { useForm, useSubmission } from "../../ui/form.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { SubmitButton } from "../../ui/SubmitButton.tsx";
import { useCommonText } from "../../ui/text.ts";
import { assetPath } from "../paths.ts";
import { useAssetText } from "../text.ts";
import { AssetFields } from "./AssetFields.tsx";
import { changesOf, type Draft, draftOf } from "./draft.ts";
import { problemsOf, REFUSALS } from "./problems.ts";
import { useFormText } from "./text.ts";

interface AssetFormProps {
  asset?: Asset;
  /** Called when the user first changes something. */
  onTouch?: () => void;
  /** Asks for a fresh form. */
  onDone: () => void;
}

function AssetForm({ asset, onTouch, onDone }: AssetFormProps): ReactElement {
  const t = useFormText();
  const common = useCommonText();
  const navigate = useNavigate();
  const [initial] = useState(() => draftOf(asset));
  const offered = useCall(nextCode, {}, { enabled: !asset });
  const classifications = useCall(listClassifications, {}).data?.assetClassifys;
  const definedFor = ({ assetClassify }: Draft): Parameter[] =>
    classifications?.find(({ id }) => id === assetClassify)?.attributes ?? [];
  const form = useForm(initial, (draft) => problemsOf(draft, initial, definedFor(draft), t), REFUSALS);
  const save = useAction(saveAsset, { quiet: true });
  const staysOpen = useRef(false);
  const isTouched = form.values !== initial;
  useEffect(() => {
    if (isTouched) onTouch?.();
  }, [isTouched, onTouch]);

  function leave(to: string): void {
    onDone();
    void navigate(to);
  }
  /** Two clerks are offered the same code, and the second to save is refused. */
  async function offerAnother(error: unknown): Promise<never> {
    if (form.values.assetCoding !== null || !(error instanceof CallError) || error.code !== "duplicateCode")
      throw error;
    await offered.refetch();
    throw new CallError(error.outcome, t("offerTaken", { code: offered.data ?? "" }), error.code);
  }

  async function submit(): Promise<void> {
    const assetCoding = form.values.assetCoding ?? offered.data ?? "";
    const changes = changesOf(form.values, initial);
    const id = await save
      .mutateAsync({ ...changes, assetCoding, id: asset?.id, revision: asset?.revision })
      .catch(offerAnother);
    showSuccess(asset ? common("saved") : t("added", { code: assetCoding }));
    if (!staysOpen.current) return leave(assetPath(id));
    await offered.refetch();
    onDone();
  }
  const { pending, failure, onSubmit } = useSubmission(submit, form.check, form.showRefusal);
  const isStale = save.error instanceof CallError && save.error.code === "stale";
  const submitButton = (text: string, stays: boolean): ReactElement => (
    <SubmitButton
      intent={stays ? "none" : "primary"}
      text={text}
      pending={pending && staysOpen.current === stays}
      onClick={() => {
        if (!pending) staysOpen.current = stays;
      }}
    />
  );

  return (
    <form noValidate className="stack" onSubmit={onSubmit}>
      <AssetFields form={form} asset={asset} offeredCode={offered.data ?? ""} defined={definedFor(form.values)} />
      <div className="row form-footer">
        {submitButton(common("save"), false)}
        {!asset && submitButton(t("saveAndAdd"), true)}
        <Button text={common("cancel")} onClick={() => leave(asset ? assetPath(asset.id) : "/asset/list")} />
        {isStale && <Button text={t("reload")} onClick={onDone} />}
        <div className="grow">
          <Failure message={failure} />
        </div>
      </div>
    </form>
  );
}

/** The form follows the server until the user changes something; from then on it holds the revision that they saw. */
function EditForm({ id }: { id: string }): ReactElement {
  const query = useCall(assetDetails, { assetId: id });
  const [state, setState] = useState<{ held?: Asset; round: number }>({ round: 0 });
  function restart(): void {
    setState({ round: state.round + 1 });
    void query.refetch();
  }
  const asset = state.held ?? query.data;
  if (!asset) return <Loaded query={query}>{() => null}</Loaded>;
  const hold = state.held ? undefined : (): void => setState({ ...state, held: asset });
  return <AssetForm key={`${asset.revision} ${state.round}`} asset={asset} onTouch={hold} onDone={restart} />;
}

export default function AssetFormPage(): ReactElement {
  const t = useFormText();
  const assets = useAssetText();
  const may = useMay();
  const id = useSearchParams()[0].get("id");
  const [round, setRound] = useState(0);
  if (id && !may([Permission.editAsset])) return <Navigate replace to="/error/401" />;
  if (!id && !may([Permission.addAsset])) {
    return <NonIdealState title={t("editOnly")} action={<LinkButton to="/asset/list" text={assets("list")} />} />;
  }
  return (
    <Page title={t(id ? "edit" : "add")}>
      {id ? <EditForm key={id} id={id} /> : <AssetForm key={round} onDone={() => setRound(round + 1)} />}
    </Page>
  );
}
