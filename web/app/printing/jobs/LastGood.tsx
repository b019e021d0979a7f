import { Button, Callout, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useState } from "react";
import type { JobState, Question } from "../../../common/plugin/protocol.ts";
import { formatCount } from "../../core/format.ts";
import { Failure } from "../../ui/Failure.tsx";
import { Field } from "../../ui/Field.tsx";
import { useSubmission } from "../../ui/form.ts";
import { wholeNumber } from "../numbers.ts";
import { useJobText } from "./text.ts";

/** Labels `from` to `to - 1` may or may not be on paper. */
export interface Doubt extends Omit<Question, "reason"> {
  readonly reason: Question["reason"] | "paused" | "elsewhere";
}

export function doubtOf({ question, status, reportsStatus, confirmed, sent }: JobState): Doubt | undefined {
  if (question) return question;
  const unsure = status === "paused" && reportsStatus === false && sent > confirmed;
  return unsure ? { reason: "paused", from: confirmed, to: sent } : undefined;
}

interface LastGoodProps {
  doubt: Doubt;
  /** The number typed, where a preview can set it too. */
  typed?: readonly [string, (text: string) => void];
  onAnswer: (printed: number) => Promise<unknown>;
}

/** Asks the user which label came out last. Nothing is filled in, as a guess would lose labels or repeat them. */
export function LastGood({ doubt: { reason, from, to }, typed, onAnswer }: LastGoodProps): ReactElement {
  const t = useJobText();
  const own = useState("");
  const [text, setText] = typed ?? own;
  const [tried, setTried] = useState(false);
  const printed = wholeNumber(text, from, to);
  const answer = (count: number): Promise<void> => onAnswer(count).then(() => setText(""));
  const some = useSubmission(
    () => answer(printed ?? from),
    () => {
      setTried(true);
      return printed !== undefined;
    },
  );
  const all = useSubmission(() => answer(to));
  return (
    <Callout compact intent="primary" icon={null} className="stack">
      <div role="alert">
        {t(`ask-${reason}`)}{" "}
        {reason !== "elsewhere" && t("inDoubt", { from: formatCount(from + 1), to: formatCount(to) })}
      </div>
      {reason !== "elsewhere" && (
        <form onSubmit={all.onSubmit}>
          <Button
            type="submit"
            intent={reason === "end" ? "primary" : "none"}
            text={t("allCameOut")}
            loading={all.pending}
          />
        </form>
      )}
      <form noValidate onSubmit={some.onSubmit}>
        <Field
          label={t("lastGood")}
          help={t(typed ? "lastGoodHelp" : "lastGoodShort", { none: from })}
          error={tried && printed === undefined && t("between", { from, to })}
        >
          <InputGroup inputMode="numeric" value={text} onValueChange={setText} />
        </Field>
        <Button type="submit" text={t("answer")} loading={some.pending} />
      </form>
      <Failure message={some.failure || all.failure} />
    </Callout>
  );
}
