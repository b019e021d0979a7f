// Toasts and confirmations, callable from anywhere.
import { Alert, type Intent, OverlayToaster, type Toaster } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { messageOf } from "../core/api.ts";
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

export function showSuccess(message: string): void {
  toaster?.show({ message, intent: "success", timeout: 3000 }, message);
}

export function showWarning(message: string): void {
  toaster?.show({ message, intent: "warning", timeout: 8000 }, message);
}

export function showError(error: unknown): void {
  const message = typeof error === "string" ? error : messageOf(error);
  toaster?.show({ message, intent: "danger", timeout: 8000 }, message);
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
