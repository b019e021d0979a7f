import { FormFooter } from "../ui/FormFooter.tsx";
import "../assets/assets.css";
import "./purchase.css";
import { Button, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { TEXT_LIMITS } from "../../common/assets/model.ts";
import { checkPurchase, purchaseErrors, savePurchase } from "../../common/assets/purchase.ts";
import { codeAfter, isValidCode } from "../../common/assets/rules.ts";
import { type Classification, listClassifications } from "../../common/classifications/api.ts";
import { LIMITS } from "../../common/limits.ts";
import { problemsOf, REFUSALS } from "../assets/form/problems.ts";
import { useFormText } from "../assets/form/text.ts";
import { useChecks } from "../assets/NumberField.tsx";
import { PURCHASE_PATH } from "../assets/paths.ts";
import { selectionQuery } from "../assets/selection-address.ts";
import { messageOf } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { useAction, useLookup } from "../core/queries.ts";
import { DraftNotice, type OpenDraft, useDraftForm } from "../ui/draft-form.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { ignoreEnter, type Problems, useSubmission } from "../ui/form.ts";
import { SubmitButton } from "../ui/SubmitButton.tsx";
import { useCommonText } from "../ui/text.ts";
import { SerialField, SerialList } from "./SerialList.tsx";
import { SharedFields } from "./SharedFields.tsx";
import { useText } from "./text.ts";
import { blankPurchase, countOf, type PurchaseValues, wirePurchase, wireSequence } from "./values.ts";

export function PurchaseForm({ draft }: { draft: OpenDraft<PurchaseValues> }): ReactElement {
  const t = useText();
  const formText = useFormText();
  const common = useCommonText();
  const checks = useChecks();
  const navigate = useNavigate();
  const classifications = useLookup(listClassifications, {}).data?.assetClassifys;
  const classificationOf = ({ assetClassify }: PurchaseValues): Classification | undefined =>
    classifications?.find(({ id }) => id === assetClassify);

  function validate(values: PurchaseValues, start: PurchaseValues): Problems<PurchaseValues> {
    const count = countOf(values);
    const serials = values.serials.length;
    const tooFew = count < serials && messageOf(purchaseErrors.tooManySerials({ serials, count }));
    return {
      ...problemsOf(values, start, classificationOf(values)?.attributes ?? [], formText),
      count: checks.whole(values.count, 1, LIMITS.copies) || tooFew,
      serials: count === 0 && messageOf(purchaseErrors.nothingBought()),
    };
  }

  const form = useDraftForm(draft, {
    fresh: blankPurchase(),
    title: ({ assetName }) => `${t("title")} ${assetName}`,
    validate,
    refusals: { ...REFUSALS, serialKnown: "serials", serialTwice: "serials" },
  });
  const { values, errors } = form;
  const count = countOf(values);
  const isCodeUsable = values.assetCoding === null || isValidCode(values.assetCoding.trim());
  const sequence = { ...wireSequence(values), ...(!isCodeUsable && { firstCode: undefined }) };
  const checked = useLookup(checkPurchase, sequence, { keep: true, gcTime: 0 });
  const firstCode = isCodeUsable ? (values.assetCoding?.trim() ?? checked.data?.firstCode ?? "") : "";
  const takenCode = !checked.isPlaceholderData && checked.data?.takenCode;
  const known = checked.data?.known ?? [];
  const undecided = known.filter(
    ({ serial }) => values.serials.includes(serial) && !values.knownSerials.includes(serial),
  );
  const lacking = values.serials.length > 0 ? count - values.serials.length : 0;

  // The server has the last word on known serial numbers: after a lost answer they are this purchase's own.
  const save = useAction(savePurchase, { quiet: true, key: form.requestKey });
  async function submit(): Promise<void> {
    const { ids, firstCode: first, lastCode: last } = await save.mutateAsync(wirePurchase(values));
    form.end();
    await navigate(`${PURCHASE_PATH}?${new URLSearchParams({ first, last })}&${selectionQuery({ ids })}`);
  }
  const { pending, failure, onSubmit } = useSubmission(submit, form.check, form.showRefusal);

  function cancel(): void {
    form.end();
    void navigate("/asset/list");
  }

  return (
    <form noValidate className="stack purchase" onSubmit={onSubmit} onKeyDown={ignoreEnter}>
      <DraftNotice form={form} />
      <div className="purchase-layout asset-form">
        <div className="stack">
          <SharedFields form={form} classification={classificationOf(values)} />
        </div>
        <section className="panel stack">
          <h2 className="section-title">{t("serials")}</h2>
          <div className="fields">
            <Field
              label={t("firstCode")}
              error={errors.assetCoding || (takenCode ? t("codeTaken", { code: takenCode }) : false)}
              help={firstCode && count > 1 && t("lastCode", { code: codeAfter(firstCode, count - 1) })}
            >
              <InputGroup
                maxLength={TEXT_LIMITS.code}
                value={values.assetCoding ?? firstCode}
                onValueChange={(assetCoding) => form.set({ assetCoding })}
              />
            </Field>
            <Field
              label={t("count")}
              error={errors.count}
              help={lacking > 0 ? t("withoutSerial", { total: formatCount(lacking) }) : t("countHint")}
            >
              <InputGroup
                inputMode="numeric"
                inputClassName="number"
                placeholder={String(values.serials.length)}
                {...form.bind("count")}
              />
            </Field>
          </div>
          <SerialField form={form} />
          {!pending && <Failure message={undecided.length > 0 ? t("decideKnown", { total: undecided.length }) : ""} />}
          <SerialList form={form} firstCode={firstCode} known={pending ? [] : known} />
        </section>
      </div>
      <FormFooter failure={failure}>
        <SubmitButton
          text={count > 0 ? t("save", { count, total: formatCount(count) }) : t("saveNone")}
          pending={pending}
        />
        <Button text={common("cancel")} onClick={cancel} />
      </FormFooter>
    </form>
  );
}
