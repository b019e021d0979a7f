// Where the server answers that an operation needs approval, the form offers to send it as a request.
import type { InputOf } from "../../common/api/endpoint.ts";
import { makeRequest, REQUESTS_PATH } from "../../common/requests/api.ts";
import { CallError } from "../core/api.ts";
import { write } from "../core/queries.ts";
import { defineText } from "../core/text.ts";
import { confirm, showSuccess } from "../ui/feedback.tsx";

const useText = defineText("approval", {
  question: { zh: "这项操作须经审批。把它作为申请提交吗？", en: "This needs approval. Send it as a request?" },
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
