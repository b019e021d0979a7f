import "./requests.css";
import { Callout } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import type { OutputOf } from "../../common/api/endpoint.ts";
import { requestRules, type ShownRule, saveRules } from "../../common/requests/rules.ts";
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

function RulesForm({ stored }: { stored: OutputOf<typeof requestRules> }): ReactElement {
  const t = useRuleText();
  const common = useCommonText();
  const hasLinks = useSession().settings.myAssets;
  const [rules, setRules] = useState(() => stored.rules.map(valuesOf));
  const [isChecked, setChecked] = useState(false);
  const { pending, failure, onSubmit } = useSubmission(
    async () => {
      const given = Object.fromEntries(rules.map((rule) => [rule.kind, wireRule(rule)]));
      await write(saveRules, { rules: given, revision: stored.revision });
      showSuccess(common("saved"));
    },
    () => {
      setChecked(true);
      return !rules.some(({ steps }) => steps.some(isIncomplete));
    },
  );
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
        {rules.map((rule, index) => (
          <RuleEditor
            key={rule.kind}
            rule={rule}
            showsProblems={isChecked}
            onChange={(change) => setRules(rules.with(index, { ...rule, ...change }))}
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
        {(stored) => <RulesForm key={stored.revision} stored={stored} />}
      </Loaded>
    </Page>
  );
}
