import { HTMLSelect } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { DEPRECIATION_METHOD_NAMES, DEPRECIATION_METHODS, type DepreciationMethod } from "../../common/assets/model.ts";
import { useLanguage } from "../core/text.ts";

interface MethodSelectProps {
  id?: string;
  /** The words of the empty choice. */
  blank: string;
  value: DepreciationMethod | "";
  onChange: (method: DepreciationMethod | "") => void;
}

export function MethodSelect({ blank, onChange, ...select }: MethodSelectProps): ReactElement {
  const language = useLanguage();
  const methods = DEPRECIATION_METHODS.map((value) => ({ value, label: DEPRECIATION_METHOD_NAMES[value][language] }));
  return (
    <HTMLSelect
      {...select}
      fill
      options={[{ value: "", label: blank }, ...methods]}
      onChange={({ target }) => onChange(target.value as DepreciationMethod)}
    />
  );
}
