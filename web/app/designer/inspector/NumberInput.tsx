import { type KeyboardEvent, type ReactElement, useState } from "react";
import { showWarning } from "../../ui/feedback.tsx";
import { clamp, round } from "../model/geometry.ts";
import { usePropertyText } from "./text.ts";

export interface NumberProps {
  value: number;
  onChange: (value: number) => void;
  /** What an arrow key adds. A step of 1 also means whole numbers, unless there is a unit. */
  step?: number;
  min?: number;
  max?: number;
  unit?: string;
  disabled?: boolean;
  id?: string;
  "aria-label"?: string;
}

/** Applies its number at Enter or when it loses the focus, so that typing 40 does not first apply 4. */
export function NumberInput({
  value,
  onChange,
  step = 0.5,
  min = -Infinity,
  max = Infinity,
  unit,
  ...props
}: NumberProps): ReactElement {
  const t = usePropertyText();
  const [typed, setTyped] = useState<string>();
  const isWhole = step === 1 && !unit;
  // Points are stored as rounded millimetres.
  const shown = String(unit === "pt" ? Math.round(value * 100) / 100 : round(value));

  function commit(by = 0): void {
    setTyped(undefined);
    // Full-width digits and stops come from an input method, decimal commas from much of the world.
    // In a whole number a comma sets off thousands, as in the count of pages.
    const text = (typed ?? shown).normalize("NFKC").replaceAll(",", isWhole ? "" : ".");
    const number = Number.parseFloat(text.replace("。", ".")) + by;
    if (!Number.isFinite(number) || (typed === undefined && by === 0)) return;
    const wanted = isWhole ? Math.round(number) : round(number);
    const allowed = clamp(wanted, min, max);
    if (allowed !== wanted && by === 0) showWarning(t("numberLimited", { number, allowed }));
    onChange(allowed);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") commit();
    else if (event.key === "Escape") setTyped(undefined);
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      commit(event.key === "ArrowUp" ? step : -step);
    }
  }

  return (
    <span className="designer-number">
      <input
        className="bp6-input bp6-fill"
        inputMode="decimal"
        autoComplete="off"
        value={typed ?? shown}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => commit()}
        onKeyDown={onKeyDown}
        {...props}
      />
      {unit && <span className="muted">{unit}</span>}
    </span>
  );
}
