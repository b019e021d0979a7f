import type { Endpoint, InputOf } from "../../common/api/endpoint.ts";
import type { Answer } from "../core/api.ts";
import { write } from "../core/queries.ts";
import { showSuccess } from "./feedback.tsx";
import { useCommonText } from "./text.ts";

/** For a form, which shows a refusal itself. `key` is its draft's request key. */
export function useSave(key?: string): <E extends Endpoint>(endpoint: E, input: InputOf<E>) => Promise<Answer<E>> {
  const t = useCommonText();
  return async (endpoint, input) => {
    const answer = await write(endpoint, input, key);
    showSuccess(t("saved"));
    return answer;
  };
}
