import type { Endpoint, InputOf } from "../../common/api/endpoint.ts";
import type { Answer } from "../core/api.ts";
import { write } from "../core/queries.ts";
import { showSuccess } from "./feedback.tsx";
import { useCommonText } from "./text.ts";

/** For a form, which shows a refusal itself. */
export function useSave(): <E extends Endpoint>(endpoint: E, input: InputOf<E>) => Promise<Answer<E>> {
  const t = useCommonText();
  return async (endpoint, input) => {
    const answer = await write(endpoint, input);
    showSuccess(t("saved"));
    return answer;
  };
}
