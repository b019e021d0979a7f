// The guard of addresses that a company enters. Every address here is a loopback port that the test has opened.
import dns from "node:dns/promises";
import { syncBuiltinESMExports } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import * as api from "../../web/common/messages/channels.ts";
import { opened } from "../support/opened.ts";
import { addWebhook, startMailServer, startReceiver, webhookTo } from "../support/receivers.ts";
import { startTestServer } from "../support/server.ts";

test("no address leads to this machine, by number, by name or by a redirect, unless the operator allows it", async () => {
  const server = await opened(startTestServer("sqlite", { allowInternal: "" }));
  const listener = await opened(startReceiver());
  const smtp = await opened(startMailServer({}));
  const admin = await server.newCompany();
  const refusal = /leads into the server's own network/;

  const mail = (await admin.call(api.saveChannel, { ...smtp.channel, isPaused: true })).id;
  for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
    const webhook = webhookTo(`http://${host}:${listener.port}/`);
    const mailChannel = { ...smtp.channel, id: mail, smtp: { ...smtp.channel.smtp, host } };
    for (const channel of [webhook, mailChannel]) {
      expect((await admin.send(api.saveChannel, channel)).error, host).toBe("internalAddress");
      // A paused channel is saved unchecked, as if its name had led elsewhere then.
      const { id } = await admin.call(api.saveChannel, { ...channel, isPaused: true });
      expect((await admin.call(api.testChannel, { id })).problem.en, host).toMatch(refusal);
    }
  }
  for (const address of [`ftp://127.0.0.1:${listener.port}`, `http://a:b@127.0.0.1:${listener.port}`, "robot"]) {
    expect((await admin.send(api.saveChannel, webhookTo(address))).error).toBe("badChannelAddress");
  }
  expect([listener.connections, smtp.connections]).toEqual([0, 0]);

  server.settings.allowInternal.push("localhost");
  const redirecting = await opened(startReceiver(() => ({ status: 307, headers: { location: listener.url } })));
  const { id } = await addWebhook(admin, `http://localhost:${redirecting.port}`);
  expect((await admin.call(api.testChannel, { id })).problem.en).toMatch(/307. A redirect is never followed/);
  expect([redirecting.connections, listener.connections]).toEqual([1, 0]);

  // The mail server's certificate is its own making, so the password must not reach it.
  const encrypted = { ...smtp.channel.smtp, host: "localhost", security: "starttls" };
  await admin.call(api.saveChannel, { ...smtp.channel, id: mail, smtp: encrypted });
  expect((await admin.call(api.testChannel, { id: mail })).problem.en).toMatch(/its certificate/);
  expect([smtp.connections, smtp.mails]).toEqual([1, []]);
});

test("a name is looked up for each connection, which goes to the very address that was checked", async () => {
  const server = await opened(startTestServer("sqlite", { allowInternal: "127.0.0.2" }));
  const admin = await server.newCompany();
  // The system itself answers 127.0.0.1 for the name, so a second look-up would lead to these.
  const forbidden = [await opened(startReceiver()), await opened(startMailServer())];
  const program = await opened(startReceiver(undefined, { host: "127.0.0.2", port: forbidden[0].port }));
  const smtp = await opened(startMailServer(undefined, { host: "127.0.0.2", port: forbidden[1].channel.smtp.port }));

  let answers = ["127.0.0.2"];
  const lookup = vi.spyOn(dns, "lookup");
  lookup.mockImplementation(async () => answers.map((address) => ({ address, family: 4 })));
  syncBuiltinESMExports();
  onTestFinished(() => {
    lookup.mockRestore();
    syncBuiltinESMExports();
  });

  const channels = [
    await addWebhook(admin, `http://localhost:${program.port}`),
    await admin.call(api.saveChannel, { ...smtp.channel, smtp: { ...smtp.channel.smtp, host: "localhost" } }),
  ];
  for (const { id } of channels) expect(await admin.call(api.testChannel, { id })).toEqual({ problem: null });
  for (answers of [["127.0.0.1"], ["127.0.0.2", "127.0.0.1"]]) {
    for (const { id } of channels) {
      expect((await admin.call(api.testChannel, { id })).problem.en).toMatch(/leads into the server's own network/);
    }
  }
  expect([program, smtp, ...forbidden].map(({ connections }) => connections)).toEqual([1, 1, 0, 0]);
});
