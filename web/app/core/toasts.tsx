import { Button, type Intent, OverlayToaster, type Toaster } from "@blueprintjs/core";
import { Cross } from "@blueprintjs/icons";
import type { ReactElement, ReactNode } from "react";
import { messageOf } from "./api.ts";
import { language } from "./text.ts";

let toaster: Toaster | null = null;

const OFFER = "offer";
const DISMISS = { zh: "关闭提示", en: "Dismiss" };

function toast(message: ReactNode, intent: Intent, timeout: number, key = String(message)): void {
  // Blueprint's own close button is named in English only.
  const action = { icon: <Cross />, "aria-label": DISMISS[language.get()] };
  toaster?.show({ message, intent, timeout, action, isCloseButtonShown: false }, key);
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

/** Offers a next step, for long enough to think about it. A later offer takes its place. */
export function showOffer(message: string, text: string, onAccept: () => void): void {
  const accept = (): void => {
    toaster?.dismiss(OFFER);
    onAccept();
  };
  const content = (
    <div className="row">
      <span>{message}</span>
      <Button size="small" intent="primary" text={text} onClick={accept} />
    </div>
  );
  toast(content, "none", 30_000, OFFER);
}

/** Offers a page in a new tab, which leaves this one as it is. */
export function showLink(message: string, text: string, href: string): void {
  toaster?.show(
    { message, timeout: 8000, action: { text, href, target: "_blank" }, isCloseButtonShown: false },
    message,
  );
}

export function Toasts(): ReactElement {
  return (
    <OverlayToaster
      maxToasts={3}
      ref={(instance) => {
        toaster = instance;
      }}
    />
  );
}
