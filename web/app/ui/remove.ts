import type { Endpoint, InputOf } from "../../common/api/endpoint.ts";
import { useAction } from "../core/queries.ts";
import { confirm, showSuccess } from "./feedback.tsx";
import { useCommonText } from "./text.ts";

/** Asks, deletes, and says how it went. Answers whether it is gone. */
export function useRemove<E extends Endpoint>(
  endpoint: E,
): (input: InputOf<E>, question: string, action?: string) => Promise<boolean> {
  const t = useCommonText();
  const { mutateAsync } = useAction(endpoint);
  return async (input, message, action = t("delete")) => {
    if (!(await confirm({ message, action }))) return false;
    const gone = await mutateAsync(input).then(
      () => true,
      () => false,
    );
    if (gone) showSuccess(t("deleted"));
    return gone;
  };
}
