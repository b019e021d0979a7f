import { listMessages, readMessages } from "../../../common/messages/inbox.ts";
import { route } from "../../platform/http/route.ts";
import { markRead, readInbox } from "../../platform/messages/inbox.ts";

export const inboxRoutes = [
  route(listMessages, ({ scope, input }) => readInbox(scope, scope.actor, input)),
  route(readMessages, ({ scope, input }) =>
    scope.commit(async (tx) => {
      await markRead(tx, tx.actor, input.fromId ?? 0, input.throughId);
      return null;
    }),
  ),
];
