// Where the server answers that an operation needs approval, the form offers to send it as a request.
import type { InputOf } from "../../common/api/endpoint.ts";
import { makeRequest, REQUESTS_PATH } from "../../common/requests/api.ts";
import { CallError } from "../core/api.ts";
import { write } from "../core/queries.ts";
import { defineText } from "../core/text.ts";
import { confirm, showSuccess } from "./feedback.tsx";

const useText = defineText("approval", {
  question: { zh: "这项操作须经审批。把它作为申请提交吗？", en: "This needs approval. Send it as a request?" },
  questionForAssets: {
    zh: "这些资产的变动须经审批。把它作为申请提交吗？员工信息的变更会立即生效。",
    en: "The change to these assets needs approval. Send it as a request? Any change to the staff is saved at once.",
  },
  nothingSaved: { zh: "须经审批，因此没有保存任何内容。", en: "This needs approval, so nothing was saved." },
  booking: {
    zh: "这次借用在以后的日期才开始。把它作为预约提交吗？",
    en: "This loan begins on a later day. Send it as a request to book those days?",
  },
  sent: { zh: "已提交申请 {{number}}", en: "The request {{number}} has been sent" },
  send: { zh: "提交申请", en: "Send request" },
});

export const isApprovalNeeded = (error: unknown): boolean =>
  error instanceof CallError && error.code === "approvalNeeded";

/** Answers with the path of the new request, or with nothing if she declines. `key` is that of the refused write. */
export type Asking = (input: InputOf<typeof makeRequest>, key?: string) => Promise<string | undefined>;

export function useAsking(): Asking {
  const t = useText();
  return async (input, key) => {
    const message = t(input.fromDate ? "booking" : "question");
    if (!(await confirm({ message, action: t("send"), intent: "primary" }))) return undefined;
    const { id, number } = await write(makeRequest, { ...input, forSelf: false }, key && `${key}-request`);
    showSuccess(t("sent", { number }));
    return `${REQUESTS_PATH}/${id}`;
  };
}

/** For a write that can make requests itself. It is sent again so if it needs approval, unless she declines. */
export function useOrAsk(): <T extends { requests: readonly { number: string }[] }>(
  send: (asRequests: boolean) => Promise<T>,
) => Promise<T> {
  const t = useText();
  return async (send) => {
    try {
      return await send(false);
    } catch (error) {
      if (!isApprovalNeeded(error)) throw error;
      if (!(await confirm({ message: t("questionForAssets"), action: t("send"), intent: "primary" }))) {
        throw new Error(t("nothingSaved"));
      }
      const answer = await send(true);
      for (const { number } of answer.requests) showSuccess(t("sent", { number }));
      return answer;
    }
  };
}
