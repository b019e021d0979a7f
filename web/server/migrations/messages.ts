import type { Migration } from "../platform/db/schema-builder.ts";

export const messages: Migration = async (schema) => {
  await schema.table("messages", {
    id: "int",
    companyId: "int",
    at: "int",
    userId: "int?",
    staffId: "int?",
    topic: "text",
    content: "text",
    isRead: "int",
  });
  await schema.index("messages", ["userId", "id"], { where: '"userId" is not null' });
  await schema.index("messages", ["staffId", "id"], { where: '"staffId" is not null' });
  await schema.index("messages", ["at"]);

  await schema.table("channels", {
    id: "int",
    companyId: "int",
    kind: "text",
    name: "text",
    ownerId: "int",
    language: "text",
    topics: "text",
    address: "text",
    secret: "text",
    smtp: "text?",
    isPaused: "int",
    edits: "int",
    runner: "text?",
    aliveAt: "int",
    waitUntil: "int",
  });
  await schema.index("channels", ["companyId"]);

  await schema.table("outbox", {
    id: "int",
    companyId: "int",
    channelId: "int",
    at: "int",
    topic: "text",
    messageId: "int?",
    payload: "text?",
    recipient: "text",
    state: "text",
    tries: "int",
    nextAt: "int?",
    problem: "text?",
  });
  await schema.index("outbox", ["channelId", "nextAt", "id"], { where: '"nextAt" is not null' });
  await schema.index("outbox", ["channelId", "id"]);
  await schema.index("outbox", ["channelId", "state", "id"]);
  await schema.index("outbox", ["at"]);
  // Each e-mail with a personal link asks whether colleagues share its address.
  await schema.index("staff", ["email"]);

  await schema.table("digests", { companyId: "int", hour: "int?", day: "text", writtenThrough: "int?" }, ["companyId"]);
};
