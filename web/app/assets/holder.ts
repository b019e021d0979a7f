import type { Staff } from "../../common/organization/staff.ts";

interface DepartmentField {
  readonly current: number | null;
  /** What the field held when the form opened. */
  readonly start: number | null;
  /** Whether the user picked the current one herself. */
  readonly isPicked: boolean;
}

/** The department follows the person who is chosen, unless the user has picked one. */
export function departmentWith(
  person: Staff | undefined,
  { current, start, isPicked }: DepartmentField,
): number | null {
  if (isPicked) return current;
  return person?.affiliatedDept ?? start;
}
