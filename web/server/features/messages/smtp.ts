// One connection to a mail server, for any number of e-mails in a row: the company's own server, or the operator's.
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import type { SendMailOptions, Transporter } from "nodemailer";
import { AppError } from "../../../common/api/errors.ts";
import { LIMITS } from "../../../common/limits.ts";
import { channelErrors, type SmtpServer } from "../../../common/messages/channels.ts";
import { worded } from "../../../common/messages/content.ts";
import { openSecret } from "../../platform/backup/secrets.ts";
import { allowedAddress } from "../../platform/messages/address-guard.ts";
import { readSmtp } from "../../platform/messages/stored.ts";
import type { ChannelRow } from "../../platform/messages/tables.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { Settings } from "../../platform/settings/index.ts";
import { serverMail } from "../accounts/senders.ts";
import { connectionFailed, type Outcome, quoted } from "./courier.ts";

const TIMEOUT = LIMITS.outsideSeconds * 1000;
/** The outbox does the retrying, and logs it. */
const ONE_CONNECTION = { pool: true, maxConnections: 1, maxRequeues: 0 } as const;

const REFUSED = { zh: "邮件服务器拒绝了：{{reason}}", en: "The mail server refused: {{reason}}" };
const NO_TLS = {
  zh: "无法与邮件服务器建立连接，请检查端口、加密方式和它的证书。",
  en: "No connection to the mail server could be made. Check the port, the encryption and its certificate.",
};

interface SmtpError extends NodeJS.ErrnoException {
  readonly command?: string;
  readonly response?: string;
  readonly responseCode?: number;
}

export function hasServerMail({ smtpUrl, mailsPerDay }: Settings): boolean {
  return smtpUrl !== undefined && mailsPerDay > 0;
}

export class MailServer {
  readonly own: SmtpServer | null;
  #open?: { transport: Transporter; sender: string };
  #socket?: Socket;
  #password = "";

  constructor(
    private readonly settings: Settings,
    private readonly scope: Scope,
    private readonly channel: ChannelRow,
  ) {
    this.own = readSmtp(channel.smtp);
  }

  /** `id` makes the Message-ID, by which a mailbox knows an e-mail that it has had. */
  async send(id: string, senderName: string, mail: SendMailOptions): Promise<Outcome> {
    // A server that answers byte by byte would never meet the time-out of silence.
    const deadline = setTimeout(() => this.#socket?.destroy(), TIMEOUT);
    try {
      this.#open ??= await this.#connect();
      const { transport, sender } = this.#open;
      const address = /[^\s<]+@[^\s>]+/.exec(sender)?.[0] ?? sender;
      const messageId = `<${id}@${address.split("@").at(-1)}>`;
      await transport.sendMail({ ...mail, messageId, from: { name: senderName, address } });
      return { kind: "sent" };
    } catch (error) {
      return this.#outcomeOf(error as SmtpError);
    } finally {
      clearTimeout(deadline);
    }
  }

  close(): void {
    this.#open?.transport.close();
  }

  async #connect(): Promise<{ transport: Transporter; sender: string }> {
    const { createTransport } = await import("nodemailer");
    const { own, settings } = this;
    if (!own) {
      if (!settings.smtpUrl) throw channelErrors.noServerMail();
      const { address, sender } = serverMail(settings.smtpUrl, settings.mailFrom);
      for (const [name, value] of Object.entries(ONE_CONNECTION)) address.searchParams.set(name, String(value));
      return { transport: createTransport(address.href), sender };
    }
    const password = own.user === "" ? "" : await openSecret(this.scope, this.channel.secret);
    if (password === undefined) throw channelErrors.mailPasswordLost();
    this.#password = password;
    const transport = createTransport({
      ...ONE_CONNECTION,
      host: own.host,
      port: own.port,
      secure: own.security === "tls",
      requireTLS: own.security === "starttls",
      ignoreTLS: own.security === "none",
      auth: own.user === "" ? undefined : { user: own.user, pass: password },
      connectionTimeout: TIMEOUT,
      greetingTimeout: TIMEOUT,
      socketTimeout: TIMEOUT,
      getSocket: (_options: unknown, done: (error: Error | null, socket?: { connection: Socket }) => void) => {
        this.#guardedSocket(own).then((connection) => done(null, { connection }), done);
      },
    });
    return { transport, sender: own.from };
  }

  /** The library would look the name up again, and might get another answer. */
  async #guardedSocket({ host, port }: SmtpServer): Promise<Socket> {
    const socket = connect({ host: await allowedAddress(this.settings, host), port, noDelay: true });
    try {
      await once(socket, "connect", { signal: AbortSignal.timeout(TIMEOUT) });
    } catch (error) {
      socket.destroy();
      throw error;
    }
    this.#socket = socket;
    return socket;
  }

  #outcomeOf(error: SmtpError): Outcome {
    const { code, command, response = "", responseCode } = error;
    if (error instanceof AppError) return connectionFailed(error);
    if (code === "ESOCKET" || code === "ETLS") return { kind: "down", problem: NO_TLS };
    if (responseCode === undefined) return connectionFailed(error);
    // 421 ends the connection, whatever was asked.
    const isAboutThisMail = (command === "RCPT TO" || command === "DATA") && responseCode !== 421;
    // The operator's server may name its account when it refuses a login or a sender.
    const reason = this.own || isAboutThisMail ? quoted(response, { secret: this.#password }) : responseCode;
    const problem = worded(REFUSED, { reason });
    if (!isAboutThisMail) return { kind: "down", problem };
    return { kind: responseCode >= 500 ? "rejected" : "deferred", problem };
  }
}
