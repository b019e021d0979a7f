import * as channels from "../../../../web/common/messages/channels.ts";
import { listMessages, readMessages } from "../../../../web/common/messages/inbox.ts";
import { notify } from "../../../../web/server/platform/messages/notify.ts";
import { ANYONE, BLIND, rule } from "../rule.ts";

async function newMessage({ admin, caller, secret }) {
  const title = secret("message");
  await admin.scope.write((tx) =>
    notify(tx, "test.rule", [{ userId: caller.id }], { title: { zh: title, en: title } }),
  );
  return { throughId: Number.MAX_SAFE_INTEGER };
}

const OWN = { needs: "employee", by: "insider", colleague: "blind", ...BLIND };

export const rules = [
  rule(listMessages, { ...OWN, input: (world) => newMessage(world).then(() => ({})) }),
  rule(readMessages, { ...OWN, input: newMessage }),
  rule(channels.setDigest, { needs: "admin", ...ANYONE, input: () => ({ hour: null }) }),
];
