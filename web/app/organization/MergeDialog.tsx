import { Scrolling } from "../ui/Scrolling.tsx";
import "./organization.css";
import { Callout, Checkbox } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import type { Department } from "../../common/organization/departments.ts";
import { type MergePreview, mergeDepartments, previewDepartmentMerge } from "../../common/people/actions.ts";
import { formatCount } from "../core/format.ts";
import { useCall, write } from "../core/queries.ts";
import { DepartmentPicker } from "../ui/DepartmentPicker.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { useForm } from "../ui/form.ts";
import { DepartmentLink } from "../ui/HolderLinks.tsx";
import { useReprintOffer } from "../ui/ReprintOffer.tsx";
import { useReorganizeText } from "./reorganize-text.ts";

const COUNTS = ["staffCount", "assetCount", "binnedCount", "orderCount"] as const;

interface PreviewProps {
  preview: MergePreview;
  widenedIds: readonly number[];
  onWidened: (ids: number[]) => void;
}

function Preview({ preview, widenedIds, onWidened }: PreviewProps): ReactElement {
  const t = useReorganizeText();
  const { departments, narrowedUsers, gainingUsers } = preview;
  function toggle(id: number): void {
    onWidened(widenedIds.includes(id) ? widenedIds.filter((other) => other !== id) : [...widenedIds, id]);
  }
  return (
    <div className="stack">
      <Scrolling as="section" className="reorganize-preview" aria-label={t("preview")}>
        <ul>
          {COUNTS.filter((name) => preview[name] > 0).map((name) => (
            <li key={name}>{t(name, { total: formatCount(preview[name]) })}</li>
          ))}
          {departments.map(({ id, from, to, merges }) => (
            <li key={id} className="amid-text">
              <DepartmentLink id={id} text={from} /> {t(merges ? "merges" : "becomes", { to })}
            </li>
          ))}
          {preview.changesExpense && <li>{t("changesExpense")}</li>}
          {gainingUsers.length > 0 && (
            <li>{t("gaining", { names: gainingUsers.map(({ name }) => name).join(", ") })}</li>
          )}
        </ul>
      </Scrolling>
      {narrowedUsers.length > 0 && (
        <Callout compact intent="warning">
          <p>{t("narrowed", { name: departments[0]?.to ?? "" })}</p>
          {narrowedUsers.map(({ id, name }) => (
            <Checkbox key={id} label={name} checked={widenedIds.includes(id)} onChange={() => toggle(id)} />
          ))}
        </Callout>
      )}
      <span className="muted">{t("lasting")}</span>
    </div>
  );
}

interface MergeDialogProps {
  department: Department;
  onMerged: (intoId: number) => void;
  onClose: () => void;
}

export function MergeDialog({ department, onMerged, onClose }: MergeDialogProps): ReactElement {
  const t = useReorganizeText();
  const [widenedUserIds, setWidenedUserIds] = useState<number[]>([]);
  const form = useForm<{ into: number | null }>({ into: null }, ({ into }) => ({
    into: into === null && t("chooseDepartment"),
  }));
  const { into } = form.values;
  const offerReprint = useReprintOffer();
  const merge = { id: department.id, intoId: into ?? 0 };
  const query = useCall(previewDepartmentMerge, merge, { enabled: into !== null, gcTime: 0 });

  function choose(id: number | null): void {
    form.set({ into: id });
    setWidenedUserIds([]);
  }
  async function submit(): Promise<void> {
    if (!query.data) throw new Error(t("awaitPreview"));
    const { id } = await write(mergeDepartments, { ...merge, widenedUserIds, revision: query.data.revision });
    showSuccess(t("merged"));
    offerReprint({ affiliatedDept: id });
    onMerged(id);
  }

  return (
    <FormDialog
      title={t("mergeTitle", { name: department.label })}
      submitText={t("merge")}
      intent="danger"
      width={600}
      check={form.check}
      isLoading={query.isLoading}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field required label={t("into")} error={form.errors.into}>
        <DepartmentPicker value={into} onChange={choose} />
      </Field>
      {query.data && <Preview preview={query.data} widenedIds={widenedUserIds} onWidened={setWidenedUserIds} />}
      <Failure message={query.error?.message ?? ""} />
    </FormDialog>
  );
}
