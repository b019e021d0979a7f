import { transferHandlers } from "comlink";
import { LabelError, type LabelErrorCode } from "./errors.ts";

/** Comlink passes on only an error's message. Called on both sides, this keeps a `LabelError` whole. */
export function carryLabelErrors(): void {
  const usual = transferHandlers.get("throw");
  if (!usual || "carriesLabelErrors" in usual) return;
  const handler = {
    carriesLabelErrors: true,
    canHandle: usual.canHandle,
    serialize(thrown: unknown): [unknown, Transferable[]] {
      const { value } = thrown as { value: unknown };
      return value instanceof LabelError ? [{ refusal: [value.code, value.detail] }, []] : usual.serialize(thrown);
    },
    deserialize(sent: unknown): unknown {
      const { refusal } = sent as { refusal?: [LabelErrorCode, string] };
      if (refusal) throw LabelError.of(...refusal);
      return usual.deserialize(sent);
    },
  };
  transferHandlers.set("throw", handler);
}
