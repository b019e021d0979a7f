import type { Endpoint, InputOf } from "../../common/api/endpoint.ts";
import { messageOf } from "../core/api.ts";
import { write } from "../core/queries.ts";
import { confirm, showError, showSuccess } from "./feedback.tsx";
import { useCommonText } from "./text.ts";

/** Asks, deletes, and answers whether it is gone. */
export function useRemove<E extends Endpoint>(
  endpoint: E,
): (input: InputOf<E>, question: string, action?: string) => Promise<boolean> {
  const t = useCommonText();
  return async (input, message, action = t("delete")) => {
    if (!(await confirm({ message, action }))) return false;
    try {
      await write(endpoint, input);
      showSuccess(t("deleted"));
      return true;
    } catch (error) {
      showError(t("deleteFailed", { reason: messageOf(error) }));
      return false;
    }
  };
}
