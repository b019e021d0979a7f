import type { MyPart } from "../core/employee.ts";

const found = import.meta.glob<MyPart>("../*/my.tsx", { eager: true, import: "my" });

/** What the features add to the employee's pages. */
export const PARTS = Object.entries(found)
  .map(([file, part]) => ({ ...part, file }))
  .sort((a, b) => a.order - b.order);
