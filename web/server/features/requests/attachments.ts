import type { Owner } from "../attachments/owners.ts";
import { requireRequest } from "./readers.ts";

/** The files come with the request and stay as they are, since its approvers decide on them. */
export const requestAttachments: Owner = {
  async rights(scope, ids) {
    for (const id of ids) await requireRequest(scope, id);
    return "see";
  },
  record: () => Promise.resolve(),
};
