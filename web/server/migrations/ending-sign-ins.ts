import type { Migration } from "../platform/db/schema-builder.ts";

export const endingSignIns: Migration = async (schema) => {
  await schema.column("sessions", "endsAt", "int?");
  await schema.column("loginTickets", "loginEndsAt", "int?");
  await schema.column("signIns", "checkedAt", "int", "0");
  await schema.column("signIns", "checkProblem", "text?");
};
