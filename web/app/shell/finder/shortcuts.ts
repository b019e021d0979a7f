// Ctrl+K and a scanner gun, on every screen.
import { useEffect, useEffectEvent, useRef } from "react";
import { flushSync } from "react-dom";
import { useNavigate } from "react-router-dom";
import { findAnything } from "../../../common/assets/find.ts";
import { codeOfScan } from "../../../common/inventory/model.ts";
import { placeIdIn } from "../../../common/places/label.ts";
import { call } from "../../core/api.ts";
import type { Screen } from "../../core/screen.ts";
import { showError, showLink, showWarning } from "../../core/toasts.tsx";
import { listenForGun, setText, type TextField } from "../../inventory/counting/gun-listener.ts";
import type { FinderRequest } from "./Finder.tsx";
import { exactTarget } from "./targets.ts";
import { useFinderText } from "./text.ts";

const DIALOG = '[role="dialog"], [role="alertdialog"]';

/** A cached screen stays in the document while it is hidden. */
function shown(selector: string): Element | undefined {
  return [...document.querySelectorAll(selector)].find((element) => element.getClientRects().length > 0);
}

/** A field that collects serial numbers has no use for the link on one of our own labels. */
function collects({ dataset }: HTMLElement, code: string): boolean {
  return dataset.takesScans !== undefined && !(dataset.takesScans === "serials" && isLabelLink(code));
}

function collecting(field: Element | undefined, code: string): HTMLInputElement | undefined {
  return field instanceof HTMLInputElement && !field.disabled && collects(field, code) ? field : undefined;
}

/** A form's field that collects such scans, unless a dialog covers it. */
function scanField(code: string): HTMLInputElement | undefined {
  const field = shown(shown(DIALOG) ? `:is(${DIALOG}) [data-takes-scans]` : "[data-takes-scans]");
  return collecting(field, code);
}

/**
 * In a form that collects assets, a plain code is an asset, though the cursor was left in its remark. A picker is
 * searched by what is scanned into it, such as a badge.
 */
function isMeantForAssets(code: string, field: TextField): boolean {
  const collector = scanField(code);
  return collector !== undefined && collector.dataset.takesScans !== "serials" && field.role !== "combobox";
}

/** As if the cursor had been in the field. */
function scanInto(field: HTMLInputElement, code: string): void {
  flushSync(() => setText(field, code, false));
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
}

/** For the camera, whose dialog covers the form. Answers with whether the screen has a field that took the code. */
export function scanIntoForm(code: string): boolean {
  const field = collecting(shown("main [data-takes-scans]"), code);
  if (field) scanInto(field, code);
  return field !== undefined;
}

/** No field but one for scans has a use for a label's link. A plain code may well be meant for the field. */
function isLabelLink(text: string): boolean {
  return codeOfScan(text) !== text.trim() || placeIdIn(text) !== undefined;
}

/** An open dialog may hold input that has no draft, so the key does not lead away from one. */
export function useFindKey(open: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.code !== "KeyK" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (!shown(DIALOG)) open();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, []);
}

/**
 * A scan goes to the screen's field for scans. Without one it opens what it names, or only offers a link where that
 * would leave a form or a dialog.
 */
export function useGun(screen: Screen | undefined, open: (request: FinderRequest) => void): void {
  const t = useFinderText();
  const navigate = useNavigate();
  const latest = useRef("");

  const wants = useEffectEvent((code: string, field: TextField | undefined): boolean => {
    if (code.trim() === "" || screen?.takesScans || (field && collects(field, code))) return false;
    return field === undefined || isLabelLink(code) || isMeantForAssets(code, field);
  });

  const follow = useEffectEvent((text: string, target: ReturnType<typeof exactTarget>): void => {
    const holdsInput = screen?.bare || shown(`form, ${DIALOG}`);
    if (!holdsInput && target) void navigate(target.to);
    else if (!holdsInput) open({ text });
    else if (target) showLink(t("scanned", { what: target.name }), t("openBeside"), target.to);
    else showWarning(t("nothing", { text }));
  });

  useEffect(() => {
    async function lookUp(text: string): Promise<void> {
      latest.current = text;
      const findings = await call(findAnything, { text });
      if (latest.current === text) follow(text, exactTarget(findings, text));
    }
    return listenForGun({
      isKnown: isLabelLink,
      wants: (code, field) => wants(code, field),
      onCode(code) {
        const field = scanField(code);
        if (field) scanInto(field, code);
        else lookUp(code.trim()).catch(showError);
      },
    });
  }, []);
}
