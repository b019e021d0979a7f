// The operations of a hand-over or a move, where they need approval.
import type { InputOf } from "../../../common/api/endpoint.ts";
import type { AskedRequest } from "../../../common/people/actions.ts";
import { makeRequest } from "../../../common/requests/api.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { ask } from "../requests/ask.ts";

/** The operation, or the request that waits. A request to which no step applies is carried out at once. */
interface Asked {
  readonly businessId: number | null;
  readonly requests: AskedRequest[];
}

export async function askAsClerk(
  tx: WriteScope,
  input: InputOf<typeof makeRequest> & { assetIds: readonly number[] },
): Promise<Asked> {
  if (input.assetIds.length === 0) return { businessId: null, requests: [] };
  const { id, number, businessId } = await ask(tx, makeRequest.input.parse({ ...input, forSelf: false }));
  return { businessId, requests: businessId === null ? [{ id, number, kind: input.kind }] : [] };
}
