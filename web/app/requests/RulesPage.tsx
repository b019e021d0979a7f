import "./requests.css";
import { Callout } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import type { OutputOf } from "../../common/api/endpoint.ts";
import { requestRules, type ShownRule, saveRules } from "../../common/requests/rules.ts";
import { isRefusal } from "../core/api.ts";
import { useCall, write } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { readAmount } from "../ui/amount.ts";
import { Failure } from "../ui/Failure.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { useSubmission } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { SubmitButton } from "../ui/SubmitButton.tsx";
import { useCommonText } from "../ui/text.ts";
import { isIncomplete, RuleEditor, type RuleValues } from "./RuleEditor.tsx";
import { useRuleText } from "./rule-text.ts";

function valuesOf(rule: ShownRule): RuleValues {
  return { ...rule, steps: rule.steps.map((step) => ({ ...step, above: String(step.above ?? "") })) };
}

function wireRule({ isOpen, classificationIds, steps }: RuleValues) {
  return { isOpen, classificationIds, steps: steps.map(({ by, id, above }) => ({ by, id, above: readAmount(above) })) };
}

type StoredRules = OutputOf<typeof requestRules>;

/** The rules that she has changed, and the revision that she had seen by then. */
interface Edits {
  readonly rules: Partial<Record<RuleValues["kind"], RuleValues>>;
  readonly revision: StoredRules["revision"];
}

interface RulesFormProps {
  stored: StoredRules;
  readAgain: () => Promise<{ data?: StoredRules }>;
}

function RulesForm({ stored, readAgain }: RulesFormProps): ReactElement {
  const t = useRuleText();
  const common = useCommonText();
  const hasLinks = useSession().settings.myAssets;
  const [edits, setEdits] = useState<Edits>();
  const [isChecked, setChecked] = useState(false);
  const rules = stored.rules.map((rule) => edits?.rules[rule.kind] ?? valuesOf(rule));
  const revision = edits?.revision ?? stored.revision;

  async function save(): Promise<void> {
    const given = Object.fromEntries(Object.values(edits?.rules ?? {}).map((rule) => [rule.kind, wireRule(rule)]));
    try {
      await write(saveRules, { rules: given, revision });
    } catch (error) {
      // The refusal tells her what the other has changed, so her next save may go through.
      const latest = isRefusal(error, "stale") ? (await readAgain()).data : undefined;
      if (latest) setEdits((current) => current && { ...current, revision: latest.revision });
      throw error;
    }
    await readAgain();
    setEdits(undefined);
    setChecked(false);
    showSuccess(common("saved"));
  }

  const { pending, failure, onSubmit } = useSubmission(save, () => {
    setChecked(true);
    return !rules.some(({ steps }) => steps.some(isIncomplete));
  });
  const needsLinks = rules.some(
    ({ isOpen, steps }) => isOpen || steps.some(({ by }) => by === "manager" || by === "person"),
  );
  return (
    <>
      <form id="rules" noValidate className="stack request-page" onSubmit={onSubmit}>
        <span className="muted">{t("intro")}</span>
        {needsLinks && !hasLinks && (
          <Callout compact intent="warning" icon={null}>
            {t("linksAreOff")}
          </Callout>
        )}
        {rules.map((rule) => (
          <RuleEditor
            key={rule.kind}
            rule={rule}
            showsProblems={isChecked}
            onChange={(change) =>
              setEdits({ revision, rules: { ...edits?.rules, [rule.kind]: { ...rule, ...change } } })
            }
          />
        ))}
      </form>
      <div className="row form-footer">
        <SubmitButton form="rules" text={common("save")} pending={pending} />
        <div className="grow">
          <Failure message={failure} />
        </div>
      </div>
    </>
  );
}

export default function RulesPage(): ReactElement {
  const query = useCall(requestRules, {});
  return (
    <Page title={useRuleText()("title")}>
      <Loaded query={query} staysUsable>
        {(stored) => <RulesForm stored={stored} readAgain={query.refetch} />}
      </Loaded>
    </Page>
  );
}
