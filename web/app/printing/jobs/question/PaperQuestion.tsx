// Puts a job's question into words, one step at a time. `adviceFor` decides the steps.
import { Button, Callout } from "@blueprintjs/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useState } from "react";
import { adviceFor, type Ending, type Replies, tearsOff } from "../../../../common/plugin/advice.ts";
import type { JobState, Question } from "../../../../common/plugin/protocol.ts";
import type { JobPlan } from "../../../../common/printing/api.ts";
import { type DoubtfulRow, doubtfulRows } from "../../../../common/printing/doubtful-rows.ts";
import { messageOf } from "../../../core/api.ts";
import { formatCount } from "../../../core/format.ts";
import { Failure } from "../../../ui/Failure.tsx";
import { Loading } from "../../../ui/Loaded.tsx";
import type { Opened } from "../../preview/use-labels.ts";
import { CountLabels } from "./CountLabels.tsx";
import { NameLast } from "./NameLast.tsx";
import { RowPicture } from "./RowPicture.tsx";
import { useQuestionText } from "./text.ts";

/** What it takes to draw a job's labels. */
export interface JobContent extends Opened {
  readonly plan: JobPlan;
}

interface PaperQuestionProps {
  state: JobState;
  question: Question;
  /** Without it the user is asked to count. */
  content?: JobContent;
  /** Whether switching the printer off drops all that is held. The vendor's plugin has a queue of its own. */
  canForget: boolean;
  onAnswer: (printed: number) => Promise<unknown>;
}

/** Undefined while they are drawn, and empty if they cannot be. */
function useDoubtfulRows(state: JobState, content: JobContent | undefined): readonly DoubtfulRow[] | undefined {
  const { data, isError } = useQuery({
    queryKey: ["doubtful rows", state.id, state.confirmed, state.sent],
    queryFn: () => (content?.labels ? doubtfulRows(content.labels, content.plan, state) : []),
    enabled: content?.labels !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  return !content || content.error !== undefined || isError ? [] : data;
}

export function PaperQuestion({ state, question, content, canForget, onAnswer }: PaperQuestionProps): ReactElement {
  const t = useQuestionText();
  const { reason, from, to } = question;
  const rows = useDoubtfulRows(state, content);
  const [earlier, setEarlier] = useState<readonly Replies[]>([]);
  const replies = earlier.at(-1) ?? {};
  const reply = (more: Replies): void => setEarlier([...earlier, { ...replies, ...more }]);
  const answering = useMutation({ mutationFn: onAnswer });
  const advice = adviceFor(state, rows, replies);

  const answerButton = (text: string, printed: number, isPrimary = true): ReactElement => (
    <Button
      intent={isPrimary ? "primary" : "none"}
      text={text}
      disabled={answering.isPending}
      onClick={() => answering.mutate(printed)}
    />
  );
  function underPicture(row: DoubtfulRow | undefined, answers: ReactElement): ReactElement {
    if (!row || !content?.labels) return answers;
    return (
      <RowPicture jobKey={state.id} labels={content.labels} of={row}>
        {answers}
      </RowPicture>
    );
  }
  const countHelp = t(tearsOff(state) ? "countStripHelp" : "countJobHelp");

  function describe({ last, inARow, length }: Ending<DoubtfulRow>): string {
    if (reason === "first") return t("isFirstGood");
    if (!last) return t("hasLength", { length: formatCount(length) });
    return inARow ? t("endsWithAlike", { alike: formatCount(inARow) }) : t("endsWith");
  }

  function step(): ReactNode {
    switch (advice.do) {
      case "compare":
        return (
          <>
            <strong>{describe(advice.ending)}</strong>
            {underPicture(
              advice.ending.last,
              <div className="row">
                {answerButton(t(reason === "first" ? "firstIsGood" : "allCameOut"), advice.printed)}
                <Button
                  text={t(reason === "first" ? "firstIsBad" : "differs")}
                  onClick={() => reply({ differs: true })}
                />
              </div>,
            )}
          </>
        );
      case "make-ready":
        return (
          <>
            <strong>{t("makeReady")}</strong>
            <ol className="question-steps">
              <li>{t("readyLoad")}</li>
              <li>{t("readyWait")}</li>
            </ol>
            {reason === "cancelled" && canForget && <div>{t("orForget")}</div>}
            <div className="row">
              <Button intent="primary" text={t("isReady")} onClick={() => reply({ isReady: true })} />
            </div>
          </>
        );
      case "judge-first":
        return (
          <>
            <strong>{t("judgeFirst")}</strong>
            <div className="row">
              {answerButton(t("firstAgain"), from)}
              {answerButton(t("firstIsGood"), to, false)}
            </div>
          </>
        );
      case "name-last":
        return (
          <>
            <NameLast choices={advice.choices} onChoose={({ look }) => reply({ look })} />
            <div className="row">
              {advice.printedIfNone !== undefined && answerButton(t("none"), advice.printedIfNone, false)}
              <Button text={t("cannotTell")} onClick={() => reply({ countsAll: true })} />
            </div>
          </>
        );
      case "confirm-last":
        return (
          <>
            <strong>{t("isLast")}</strong>
            {underPicture(advice.last, <div className="row">{answerButton(t("confirm"), advice.printed)}</div>)}
          </>
        );
      case "count-alike":
        return underPicture(
          advice.last,
          <CountLabels
            label={t("countAlike")}
            help={countHelp}
            least={Math.min(...advice.printedByCount.keys())}
            most={Math.max(...advice.printedByCount.keys())}
            toPrinted={(count) => advice.printedByCount.get(count)}
            onAnswer={onAnswer}
          />,
        );
      case "count-all":
        return (
          <CountLabels
            label={t(tearsOff(state) ? "countStrip" : "countJob")}
            help={countHelp}
            least={from - advice.start}
            most={to - advice.start}
            toPrinted={(count) => advice.start + count}
            onAnswer={onAnswer}
          />
        );
      default:
        return null;
    }
  }

  return (
    <Callout compact intent="primary" icon={null} className="stack paper-question">
      <div role="alert">
        {t(`why-${reason}`)}{" "}
        {reason !== "first" &&
          t(to - from === 1 ? "oneInDoubt" : "inDoubt", { from: formatCount(from + 1), to: formatCount(to) })}
      </div>
      {content?.labels?.set.batch?.writesTags && <div>{t("noVoids")}</div>}
      {rows ? step() : <Loading />}
      {tearsOff(state) && advice.do !== "make-ready" && <div>{t("tearOff")}</div>}
      {earlier.length > 0 && (
        <div className="row">
          <Button size="small" variant="outlined" text={t("back")} onClick={() => setEarlier(earlier.slice(0, -1))} />
        </div>
      )}
      <Failure message={answering.error ? messageOf(answering.error) : ""} />
    </Callout>
  );
}
