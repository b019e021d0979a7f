import { Button, NonIdealState } from "@blueprintjs/core";
import { Plus } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { Link } from "react-router-dom";
import { optional, text } from "../../common/api/fields.ts";
import { duePath } from "../../common/due/links.ts";
import { deletePlan, listPlans, type Plan } from "../../common/due/plans.ts";
import { intervalText } from "../../common/due/schedule.ts";
import { assetPath, listPath } from "../assets/paths.ts";
import { useCall } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { PersonLink } from "../ui/HolderLinks.tsx";
import { ListTable } from "../ui/ListTable.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useRemove } from "../ui/remove.ts";
import { SearchField } from "../ui/SearchField.tsx";
import { TableHead } from "../ui/TableHead.tsx";
import { useCommonText } from "../ui/text.ts";
import { PlanDialog } from "./PlanDialog.tsx";
import { usePlanRights, useTargetText } from "./plan-facts.ts";
import { useDueText } from "./text.ts";

const FILTERS = { keyword: optional(text(100)), ...pageField };
/** A plan's link looks so far ahead. */
const DAYS_AHEAD = 365;

function PlanRow({ plan, onEdit }: { plan: Plan; onEdit: (plan: Plan) => void }): ReactElement {
  const t = useDueText();
  const common = useCommonText();
  const language = useLanguage();
  const targetText = useTargetText();
  const remove = useRemove(deletePlan);
  const { mayChange } = usePlanRights();
  const { id, revision, name, assetId, classificationId } = plan;
  const targetPath = assetId === null ? listPath({ assetClassify: classificationId ?? 0 }) : assetPath(assetId);
  return (
    <tr>
      <td>
        <Link to={duePath({ planId: id, days: DAYS_AHEAD })}>{name}</Link>
      </td>
      <td>{t(plan.kind)}</td>
      <td>
        <Link to={targetPath}>{targetText(plan)}</Link>
      </td>
      <td>
        {intervalText(plan)[language]}
        <small className="muted due-note">{t(plan.repeat)}</small>
      </td>
      <td className="one-line">{plan.firstDueOn}</td>
      <td>
        <PersonLink id={plan.staffId} text={plan.staffName} />
      </td>
      <td className="one-line">
        {mayChange(plan) && (
          <>
            <RowAction text={common("edit")} of={name} onClick={() => onEdit(plan)} />
            <RowAction
              danger
              text={common("delete")}
              of={name}
              onClick={() => remove({ id, revision }, t("confirmDelete", { name }))}
            />
          </>
        )}
      </td>
    </tr>
  );
}

function PlanTable({ plans, onEdit }: { plans: readonly Plan[]; onEdit: (plan: Plan) => void }): ReactElement {
  const t = useDueText();
  const common = useCommonText();
  return (
    <div className="panel due-panel">
      <ListTable striped className="plain-table">
        <TableHead
          titles={[t("name"), t("kind"), t("target"), t("interval"), t("firstDueOn"), t("inCharge"), common("actions")]}
        />
        <tbody>
          {plans.map((plan) => (
            <PlanRow key={plan.id} plan={plan} onEdit={onEdit} />
          ))}
        </tbody>
      </ListTable>
    </div>
  );
}

export default function PlansPage(): ReactElement {
  const t = useDueText();
  const { mayPlan } = usePlanRights();
  const [{ keyword, page }, change] = useAddressFilters(FILTERS);
  const query = useCall(listPlans, { keyword, ...usePaging(page) }, { keep: true });
  const [dialog, setDialog] = useState<{ plan?: Plan }>();
  const add = mayPlan ? (
    <Button intent="primary" icon={<Plus />} text={t("addPlan")} onClick={() => setDialog({})} />
  ) : undefined;
  const nothing = keyword ? (
    <NonIdealState title={t("noMatch")} />
  ) : (
    <NonIdealState title={t("noPlans")} description={t("noPlansHint")} action={add} />
  );
  return (
    <Page title={t("plans")} actions={add}>
      <SearchField label={t("searchPlans")} value={keyword} onChange={(typed) => change({ keyword: typed })} />
      <Loaded query={query}>
        {({ total, plans }) =>
          total === 0 ? (
            nothing
          ) : (
            <>
              <PlanTable plans={plans} onEdit={(plan) => setDialog({ plan })} />
              <Pager page={page} total={total} onPage={(next) => change({ page: next })} />
            </>
          )
        }
      </Loaded>
      {dialog && <PlanDialog plan={dialog.plan} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}
