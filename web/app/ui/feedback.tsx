// Toasts and confirmations, callable from anywhere.
import { Alert, type Intent, OverlayToaster, type Toaster } from "@blueprintjs/core";
import { Cross } from "@blueprintjs/icons";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { messageOf } from "../core/api.ts";
import { language } from "../core/text.ts";
import { useCommonText } from "./text.ts";

interface Question {
  readonly message: ReactNode;
  /** The confirming button's words. */
  readonly action?: string;
  readonly intent?: Intent;
}
type OpenQuestion = Question & { readonly answer: (confirmed: boolean) => void };

let toaster: Toaster | null = null;
let ask: (question: OpenQuestion) => void = ({ answer }) => answer(false);

const DISMISS = { zh: "关闭提示", en: "Dismiss" };

function toast(message: string, intent: Intent, timeout: number): void {
  // Blueprint's own close button is named in English only.
  const action = { icon: <Cross />, "aria-label": DISMISS[language.get()] };
  toaster?.show({ message, intent, timeout, action, isCloseButtonShown: false }, message);
}

export function showSuccess(message: string): void {
  toast(message, "success", 3000);
}

export function showWarning(message: string): void {
  toast(message, "warning", 8000);
}

export function showError(error: unknown): void {
  toast(typeof error === "string" ? error : messageOf(error), "danger", 8000);
}

export function confirm(question: Question): Promise<boolean> {
  return new Promise((answer) => ask({ ...question, answer }));
}

export function Feedback(): ReactElement {
  const t = useCommonText();
  const [question, setQuestion] = useState<OpenQuestion>();
  useEffect(() => {
    ask = setQuestion;
  }, []);
  // The Back button leaves the page that asked.
  useEffect(() => {
    const withdraw = (): void => {
      setQuestion(undefined);
      question?.answer(false);
    };
    addEventListener("popstate", withdraw);
    return () => removeEventListener("popstate", withdraw);
  }, [question]);
  return (
    <>
      <OverlayToaster
        maxToasts={3}
        ref={(instance) => {
          toaster = instance;
        }}
      />
      {question && (
        <Alert
          isOpen
          canEscapeKeyCancel
          intent={question.intent ?? "danger"}
          confirmButtonText={question.action ?? t("ok")}
          cancelButtonText={t("cancel")}
          onClose={(confirmed) => {
            setQuestion(undefined);
            question.answer(confirmed);
          }}
        >
          {question.message}
        </Alert>
      )}
    </>
  );
}
