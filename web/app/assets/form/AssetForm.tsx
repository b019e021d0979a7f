import { FormFooter } from "../../ui/FormFooter.tsx";
import { untick } from "../selection.ts";
import "../assets.css";
import { Button } from "@blueprintjs/core";
import { type ReactElement, useRef } from "react";
import { useNavigate } from "react-router-dom";
import { nextCode, saveAsset } from "../../../common/assets/api.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { type Classification, listClassifications } from "../../../common/classifications/api.ts";
import { CallError, isNetworkFailure, isRefusal } from "../../core/api.ts";
import { useAction, useLookup } from "../../core/queries.ts";
import { DraftNotice, type OpenDraft, useDraftForm } from "../../ui/draft-form.tsx";
import { showSuccess } from "../../ui/feedback.tsx";
import { useSubmission } from "../../ui/form.ts";
import { SubmitButton } from "../../ui/SubmitButton.tsx";
import { useCommonText } from "../../ui/text.ts";
import { assetPath } from "../paths.ts";
import { TreatmentQuestion } from "../TreatmentQuestion.tsx";
import { AssetFields } from "./AssetFields.tsx";
import { problemsOf, REFUSALS } from "./problems.ts";
import { useFormText } from "./text.ts";
import { treatmentNeed } from "./treatment.ts";
import { type AssetValues, areApart, changesOf, valuesOf } from "./values.ts";

interface AssetFormProps {
  /** As the server has it now; none for a new asset. */
  asset?: Asset;
  draft: OpenDraft<AssetValues>;
}

export function AssetForm({ asset, draft }: AssetFormProps): ReactElement {
  const t = useFormText();
  const common = useCommonText();
  const navigate = useNavigate();
  const offered = useLookup(nextCode, {}, { enabled: !asset });
  const classifications = useLookup(listClassifications, {}).data?.assetClassifys;
  const classificationOf = ({ assetClassify }: AssetValues): Classification | undefined =>
    classifications?.find(({ id }) => id === assetClassify);
  const form = useDraftForm(draft, {
    fresh: valuesOf(asset),
    title: ({ assetName }) => `${t(asset ? "edit" : "add")} ${assetName}`,
    validate: (values, start) => ({
      ...problemsOf(values, start, classificationOf(values)?.attributes ?? [], t),
      treatment: treatmentNeed(asset, values, start) === "required" && values.treatment === "" && t("required"),
    }),
    refusals: REFUSALS,
  });
  const need = treatmentNeed(asset, form.values, form.start);
  const treatment = need && (form.values.treatment || (need === "offered" ? "change" : ""));
  const save = useAction(saveAsset, { quiet: true, key: form.requestKey });
  const staysOpen = useRef(false);
  /** The revision that a colleague left, once the user has chosen to add her changes to theirs. */
  const acceptedRevision = useRef<number>(undefined);

  function leave(to: string): void {
    // The page for new assets stays open in its tab, ready for the next.
    if (asset) form.end();
    else form.restart();
    void navigate(to);
  }

  async function afterFailure(error: unknown, code: string): Promise<never> {
    if (form.values.assetCoding !== null) throw error;
    // It may have been saved with the offered code, so the next try must send the same.
    if (isNetworkFailure(error)) form.set({ assetCoding: code });
    if (!isRefusal(error, "duplicateCode")) throw error;
    // Two clerks are offered the same code, and the second to save is refused.
    await offered.refetch();
    throw new CallError(error.outcome, t("offerTaken", { code }), error.code);
  }

  async function submit(): Promise<void> {
    const assetCoding = form.values.assetCoding ?? offered.data ?? "";
    const newCode = assetCoding === form.start.assetCoding ? undefined : assetCoding;
    const revision = acceptedRevision.current ?? form.start.revision;
    const changes = changesOf(form.values, form.start);
    const id = await save
      .mutateAsync({ ...changes, assetCoding: newCode, treatment, id: asset?.id, revision })
      .catch((error: unknown) => afterFailure(error, assetCoding));
    // Its tick stands for the asset as it was.
    if (asset) untick([id]);
    showSuccess(asset ? common("saved") : t("added", { code: assetCoding }));
    if (!staysOpen.current) return leave(assetPath(id));
    form.end();
    await offered.refetch();
    form.restart();
  }

  const { pending, failure, onSubmit } = useSubmission(submit, form.check, form.showRefusal);
  const isStale = isRefusal(save.error, "stale");
  const isNewer = asset !== undefined && asset.revision !== form.start.revision;
  const canKeepBoth = isStale && isNewer && areApart(form.values, valuesOf(asset), form.start);
  const submitButton = (text: string, stays: boolean): ReactElement => (
    <SubmitButton
      intent={stays ? "none" : "primary"}
      text={text}
      pending={pending && staysOpen.current === stays}
      onClick={() => {
        if (pending) return;
        staysOpen.current = stays;
        acceptedRevision.current = undefined;
      }}
    />
  );

  return (
    <form noValidate className="stack" onSubmit={onSubmit}>
      <DraftNotice form={form} />
      <AssetFields
        form={form}
        asset={asset}
        offeredCode={offered.data ?? ""}
        classification={classificationOf(form.values)}
      />
      <FormFooter failure={failure}>
        {treatment !== undefined && (
          <TreatmentQuestion
            value={treatment}
            isMissed={Boolean(form.errors.treatment)}
            onChange={(treatment) => form.set({ treatment })}
          />
        )}
        {submitButton(common("save"), false)}
        {!asset && submitButton(t("saveAndAdd"), true)}
        <Button text={common("cancel")} onClick={() => leave(asset ? assetPath(asset.id) : "/asset/list")} />
        {canKeepBoth && (
          <Button
            type="submit"
            text={t("keepBoth")}
            onClick={() => {
              acceptedRevision.current = asset.revision;
            }}
          />
        )}
        {isStale && <Button text={t("reload")} onClick={form.restart} />}
      </FormFooter>
    </form>
  );
}
