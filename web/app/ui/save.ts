import type { Endpoint, InputOf } from "../../common/api/endpoint.ts";
import { type Answer, call } from "../core/api.ts";
import { refreshAll } from "../core/queries.ts";
import { showSuccess } from "./feedback.tsx";
import { useCommonText } from "./text.ts";

/** For a form, which shows a refusal itself. Lists are read again either way: a refused edit may be a stale one. */
export function useSave(): <E extends Endpoint>(endpoint: E, input: InputOf<E>) => Promise<Answer<E>> {
  const t = useCommonText();
  return async (endpoint, input) => {
    const answer = await call(endpoint, input).finally(refreshAll);
    showSuccess(t("saved"));
    return answer;
  };
}
