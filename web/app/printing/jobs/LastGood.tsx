import { Button, Callout, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useState } from "react";
import type { Question } from "../../../common/plugin/protocol.ts";
import { Failure } from "../../ui/Failure.tsx";
import { Field } from "../../ui/Field.tsx";
import { useSubmission } from "../../ui/form.ts";
import { wholeNumber } from "../numbers.ts";
import { useJobText } from "./text.ts";

/** Labels `from` to `to - 1` may or may not be on paper. */
export interface Doubt extends Omit<Question, "reason"> {
  readonly reason: Question["reason"] | "elsewhere";
}

interface LastGoodProps {
  doubt: Doubt;
  /** In place of the words for a job of another computer. */
  prompt?: string;
  help?: string;
  /** The number typed, which the preview can set too. */
  typed: readonly [string, (text: string) => void];
  onAnswer: (printed: number) => Promise<unknown>;
}

/** Asks how far a job has come on another computer. Nothing is filled in, as a guess would lose or repeat labels. */
export function LastGood({ doubt: { from, to }, prompt, help, typed, onAnswer }: LastGoodProps): ReactElement {
  const t = useJobText();
  const [text, setText] = typed;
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
  return (
    <Callout compact intent="primary" icon={null} className="stack">
      <div role="alert">{prompt ?? t("ask-elsewhere")}</div>
      <form noValidate onSubmit={some.onSubmit}>
        <Field
          label={t("lastGood")}
          help={help ?? t("lastGoodHelp", { none: from })}
          error={tried && printed === undefined && t("between", { from, to })}
        >
          <InputGroup inputMode="numeric" value={text} onValueChange={setText} />
        </Field>
        <Button type="submit" text={t("answer")} loading={some.pending} />
      </form>
      <Failure message={some.failure} />
    </Callout>
  );
}
