import { Permission } from "../../../../web/common/api/permissions.ts";
import * as channels from "../../../../web/common/messages/channels.ts";
import { listMessages, readMessages } from "../../../../web/common/messages/inbox.ts";
import { notify } from "../../../../web/server/platform/messages/notify.ts";
import { startReceiver, webhookTo } from "../../../support/receivers.ts";
import { ANYONE, BLIND, rule } from "../rule.ts";

async function newMessage({ admin, caller, secret }) {
  const title = secret("message");
  await admin.scope.write((tx) =>
    notify(tx, "test.rule", [{ userId: caller.id }], { title: { zh: title, en: title } }),
  );
  return { throughId: Number.MAX_SAFE_INTEGER };
}

const OWN = { needs: "employee", by: "insider", colleague: "blind", ...BLIND };

const receiver = await startReceiver();
const needs = [Permission.exportData];

/** Paused, so that the other rules' writes send nothing. */
const pausedWebhook = (name) => ({ ...webhookTo(receiver.url), name, isPaused: true });

async function newChannel({ caller, secret }) {
  return (await caller.call(channels.saveChannel, pausedWebhook(secret("webhook")))).id;
}

export const rules = [
  rule(channels.listChannels, { needs, ...BLIND, input: (world) => newChannel(world).then(() => ({})) }),
  rule(channels.saveChannel, { needs, ...ANYONE, input: ({ unique }) => pausedWebhook(unique()) }),
  rule(channels.saveChannel, {
    needs,
    input: async (world) => ({ ...pausedWebhook(world.unique()), id: await newChannel(world) }),
  }),
  rule(channels.saveChannel, {
    needs: "admin",
    ...ANYONE,
    input: ({ unique }) => ({ ...pausedWebhook(unique()), kind: "wecom", topics: ["digest"] }),
  }),
  rule(channels.deleteChannel, { needs, input: async (world) => ({ id: await newChannel(world) }) }),
  rule(channels.testChannel, { needs, input: async (world) => ({ id: await newChannel(world) }) }),
  rule(channels.listDeliveries, { needs, input: async (world) => ({ channelId: await newChannel(world) }) }),
  rule(channels.retryDeliveries, { needs, input: async (world) => ({ channelId: await newChannel(world) }) }),
  rule(listMessages, { ...OWN, input: (world) => newMessage(world).then(() => ({})) }),
  rule(readMessages, { ...OWN, input: newMessage }),
  rule(channels.setDigest, { needs: "admin", ...ANYONE, input: () => ({ hour: null }) }),
];
