import { type ReactElement, useMemo } from "react";
import type { Department } from "../../common/organization/departments.ts";
import { useDepartments } from "./departments.ts";
import { ListPicker, type PickerControl } from "./Picker.tsx";

interface DepartmentPickerProps extends PickerControl {
  value: number | null | undefined;
  onChange: (id: number | null, department?: Department) => void;
}

/** One of the departments in the user's scope. The list has whole paths; the field has room only for a label. */
export function DepartmentPicker({ value, onChange, ...control }: DepartmentPickerProps): ReactElement {
  const { list, byId } = useDepartments();
  const choices = useMemo(
    () => list.filter(({ inScope }) => inScope).map(({ id, path }) => ({ id, text: path })),
    [list],
  );
  return (
    <ListPicker
      {...control}
      chosen={value ? { id: value, text: byId.get(value)?.label ?? "…" } : null}
      choices={choices}
      onChoose={(id) => onChange(id, byId.get(id ?? 0))}
    />
  );
}
