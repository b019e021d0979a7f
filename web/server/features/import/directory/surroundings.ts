import type { Fault } from "../../../../common/import/problems.ts";
import type { Choice, Doubt } from "../../../../common/import/questions.ts";

/** The answer that asks for a new department or person. Other answers are ids. */
export const NEW = "0";

export const NONE_OF_THESE: Choice = { value: NEW, label: { zh: "都不是，新建", en: "None of these: create it" } };

/** What the finding of departments and people needs of the import that it serves. */
export interface Surroundings {
  /** For the row that is being planned: the answer, or the fault that refuses the row. */
  ask(doubt: Doubt, cell: string): string | Fault;
  warn(kind: "oneKeeper", value: string): void;
  draftId(): number;
  /** Whether the department is within the user's scope. */
  covers(departmentId: number | null): boolean;
}
