import type { Channel } from "../../common/accounts/account.ts";
import { accountOptions, needsCode, type Senders } from "../../common/accounts/codes.ts";
import { useLookup } from "../core/queries.ts";
import { useSession } from "../core/session.ts";

export function useSenders(): Senders {
  return useLookup(accountOptions, {}).data?.senders ?? { email: false, phone: false };
}

/** Whether the logged-in user needs a code to set an account of this kind, or its password. */
export function useNeedsCode(): (channel: Channel) => boolean {
  const { IsAdmin } = useSession();
  const senders = useSenders();
  return (channel) => needsCode(IsAdmin, senders, channel);
}
