import { type ReactElement, useMemo, useState } from "react";
import { fold } from "../../common/fold.ts";
import type { Department } from "../../common/organization/departments.ts";
import { useDepartments } from "./departments.ts";
import { MAX_CHOICES, Picker, type PickerControl } from "./Picker.tsx";

interface DepartmentPickerProps extends PickerControl {
  value: number | null | undefined;
  onChange: (id: number | null, department?: Department) => void;
  except?: (department: Department) => boolean;
}

/** One of the departments in the user's scope, shown by its path. */
export function DepartmentPicker({ value, onChange, except, ...control }: DepartmentPickerProps): ReactElement {
  const { list, byId } = useDepartments();
  const [query, setQuery] = useState("");
  const matches = useMemo(() => {
    const word = fold(query.trim());
    return list
      .filter((department) => department.inScope && !except?.(department) && fold(department.path).includes(word))
      .map(({ id, path }) => ({ id, text: path }));
  }, [list, query, except]);
  return (
    <Picker
      {...control}
      chosen={value ? { id: value, text: byId.get(value)?.path ?? "…" } : null}
      choices={matches.slice(0, MAX_CHOICES)}
      total={matches.length}
      onQuery={setQuery}
      onChoose={(id) => onChange(id, byId.get(id ?? 0))}
    />
  );
}
