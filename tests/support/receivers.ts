// The other ends of a company's channels, each on a loopback port of its own.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { saveChannel } from "../../web/common/messages/channels.ts";

export const MAIL_PASSWORD = "p@ss 授权码";

const ANY_PORT = { host: "127.0.0.1", port: 0 };

function decoded(body, encoding) {
  if (encoding === "base64") return Buffer.from(body, "base64").toString();
  if (encoding !== "quoted-printable") return body;
  return decodeURIComponent(body.replaceAll("=\r\n", "").replaceAll("%", "%25").replaceAll("=", "%"));
}

function parseMail(raw) {
  const end = raw.indexOf("\r\n\r\n");
  const lines = raw.slice(0, end).split(/\r\n(?!\s)/);
  const headers = Object.fromEntries(
    lines.map((line) => /^(.+?):\s*(.*)$/s.exec(line)).map(([, name, value]) => [name.toLowerCase(), value]),
  );
  return { headers, text: decoded(raw.slice(end + 4), headers["content-transfer-encoding"]).replaceAll("\r\n", "\n") };
}

/** A real SMTP server. `onRecipient(address)` may wait, or throw an error with a `responseCode`. */
export async function startMailServer(options = { disabledCommands: ["STARTTLS"] }, at = ANY_PORT) {
  const receiver = { mails: [], connections: 0, onRecipient() {} };
  const smtp = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    logger: false,
    onAuth: ({ username, password }, _, done) =>
      done(password === MAIL_PASSWORD ? null : new Error(`No login with ${password}`), { user: username }),
    async onRcptTo({ address }, _, done) {
      try {
        await receiver.onRecipient(address);
        done();
      } catch (error) {
        done(error);
      }
    },
    async onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address).join();
      receiver.mails.push({ from: envelope.mailFrom.address, to, ...parseMail(await text(stream)) });
      done();
    },
    ...options,
  });
  // A client that is killed, or that refuses the certificate, breaks its connection.
  smtp.on("error", () => {});
  smtp.server.on("connection", () => receiver.connections++);
  await once(smtp.listen(at.port, at.host), "listening");
  const { port } = smtp.server.address();
  const settings = { host: at.host, port, security: "none", user: "assets", from: "assets@example.com" };
  return Object.assign(receiver, {
    url: `smtp://${at.host}:${port}`,
    /** The fields of a channel that sends here. */
    channel: { kind: "mail", name: "Mail", smtp: settings, secret: MAIL_PASSWORD },
    close: () => new Promise((done) => smtp.close(done)),
  });
}

/** Stands for a robot or a program. `answer(request)` gives `{status, headers, body}`, and may wait. */
export async function startReceiver(answer = () => ({}), at = ANY_PORT) {
  const receiver = { requests: [], connections: 0, answer };
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming).catch(() => undefined);
    // Its sender was killed half-way.
    if (raw === undefined) return;
    const request = {
      at: Date.now(),
      url: new URL(incoming.url, receiver.url),
      headers: incoming.headers,
      raw,
      body: JSON.parse(raw || "null"),
    };
    receiver.requests.push(request);
    const { status = 200, headers, body = { errcode: 0 } } = await receiver.answer(request);
    response.writeHead(status, headers).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  server.on("connection", () => receiver.connections++);
  await once(server.listen(at.port, at.host).unref(), "listening");
  const { port } = server.address();
  return Object.assign(receiver, {
    port,
    url: `http://${at.host}:${port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}

export const webhookTo = (address, topics = ["assets.changed"]) => ({ kind: "webhook", name: "ERP", address, topics });

export const addWebhook = (user, address, topics) => user.call(saveChannel, webhookTo(address, topics));
