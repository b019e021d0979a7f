import "./organization.css";
import { Callout, Checkbox, HTMLTable } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { movePeople, type PeopleMovePreview, previewPeopleMove } from "../../common/people/actions.ts";
import { KINDS, TransactionKind } from "../../common/transactions/kinds.ts";
import { formatCount } from "../core/format.ts";
import { useCall, write } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { useOrAsk } from "../ui/approval.ts";
import { DepartmentPicker } from "../ui/DepartmentPicker.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { useForm } from "../ui/form.ts";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { useReprintOffer } from "../ui/ReprintOffer.tsx";
import { useReorganizeText } from "./reorganize-text.ts";

function Preview({ preview: { people, alreadyThereCount } }: { preview: PeopleMovePreview }): ReactElement {
  const t = useReorganizeText();
  const assetCount = people.reduce((sum, { movingCount }) => sum + movingCount, 0);
  const following = people.filter(({ scopeFollows }) => scopeFollows).map(({ name }) => name);
  return (
    <div className="stack">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
      <section className="reorganize-preview" aria-label={t("preview")} tabIndex={0}>
        <HTMLTable compact striped>
          <thead>
            <tr>
              <th>{t("name")}</th>
              <th>{t("formerDepartment")}</th>
              <th className="number">{t("moving")}</th>
              <th className="number">{t("staying")}</th>
            </tr>
          </thead>
          <tbody>
            {people.map(({ id, name, affiliatedDept, deptLabel, movingCount, stayingCount }) => (
              <tr key={id}>
                <td>
                  <PersonLink id={id} text={name} />
                </td>
                <td>
                  <DepartmentLink id={affiliatedDept} text={deptLabel} />
                </td>
                <td className="number">{formatCount(movingCount)}</td>
                <td className="number">{formatCount(stayingCount)}</td>
              </tr>
            ))}
          </tbody>
        </HTMLTable>
      </section>
      <span>
        {t("moveTotals", { people: formatCount(people.length), assets: formatCount(assetCount) })}{" "}
        {alreadyThereCount > 0 && t("alreadyThere", { total: formatCount(alreadyThereCount) })}
      </span>
      {following.length > 0 && (
        <Callout compact intent="warning">
          {t("scopeFollows", { names: following.join(", ") })}
        </Callout>
      )}
    </div>
  );
}

interface MovePeopleDialogProps {
  staffIds: readonly number[];
  onMoved?: () => void;
  onClose: () => void;
}

export function MovePeopleDialog({ staffIds, onMoved, onClose }: MovePeopleDialogProps): ReactElement {
  const t = useReorganizeText();
  const offerReprint = useReprintOffer();
  const orAsk = useOrAsk();
  const mayMoveAssets = useMay()(KINDS[TransactionKind.alter].access);
  const form = useForm<{ to: number | null; withAssets: boolean }>(
    { to: null, withAssets: mayMoveAssets },
    ({ to }) => ({
      to: to === null && t("chooseDepartment"),
    }),
  );
  const { to, withAssets } = form.values;
  const move = { staffIds, affiliatedDept: to ?? 0, withAssets };
  const query = useCall(previewPeopleMove, move, { enabled: to !== null, gcTime: 0 });

  async function submit(): Promise<void> {
    if (!query.data) throw new Error(t("awaitPreview"));
    const { revision } = query.data;
    const { staffCount, assetCount, businessId } = await orAsk((asRequests) =>
      write(movePeople, { ...move, revision, asRequests }),
    );
    showSuccess(t("moved", { people: formatCount(staffCount), assets: formatCount(assetCount) }));
    if (businessId) offerReprint({ changedBy: String(businessId) });
    onMoved?.();
  }

  return (
    <FormDialog
      title={t("moveTitle", { count: staffIds.length, total: formatCount(staffIds.length) })}
      submitText={t("move")}
      width={600}
      check={form.check}
      isLoading={query.isLoading}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field required label={t("newDepartment")} error={form.errors.to}>
        <DepartmentPicker value={to} onChange={(id) => form.set({ to: id })} />
      </Field>
      {mayMoveAssets && (
        <Checkbox
          label={t("withAssets")}
          checked={withAssets}
          onChange={({ target }) => form.set({ withAssets: target.checked })}
        />
      )}
      {query.data && <Preview preview={query.data} />}
      <Failure message={query.error?.message ?? ""} />
    </FormDialog>
  );
}
