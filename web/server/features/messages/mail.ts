// A message in the product, as an e-mail. Whom it reaches, and with which links, is decided as it is sent.
import { randomUUID } from "node:crypto";
import { fill } from "../../../common/language.ts";
import { channelErrors } from "../../../common/messages/channels.ts";
import { type Content, worded } from "../../../common/messages/content.ts";
import { type Person, type Recipient, readPeople } from "../../platform/messages/people.ts";
import { readContent } from "../../platform/messages/stored.ts";
import type { OutboxRow } from "../../platform/messages/tables.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { countMail } from "../accounts/limits.ts";
import { type Courier, type Errand, type Outcome, TEST_TITLE } from "./courier.ts";
import { yieldToNewerDigest } from "./newer-digest.ts";
import { MailServer } from "./smtp.ts";

const NOBODY = {
  zh: "收件人已离职、已停用，或已没有邮箱地址。",
  en: "The recipient has left, is closed, or no longer has an e-mail address.",
};
const REPLACED = {
  zh: "已由此人更新的每日提醒取代。",
  en: "A newer digest for this person has taken its place.",
};
const DAY_IS_FULL = {
  zh: "已达到本服务器每个单位每天 {{limit}} 封的上限，稍后继续。改用贵单位自己的 SMTP 服务器则不受此限。",
  en: "This server sends {{limit}} e-mails a day for a company, so the rest wait. Your own SMTP server has no such limit.",
};
const SHARED_MAILBOX = {
  zh: "这个邮箱由多人共用，因此邮件中没有个人链接。请向管理员索取。",
  en: "Several people share this mailbox, so this e-mail holds no personal link. Ask your administrator for it.",
};
const FOOTER = {
  zh: "本邮件由{{company}}的资产管理系统自动发送。",
  en: "Sent automatically by the asset register of {{company}}.",
};

/** By path: the whole address that the recipient can open. */
type Links = ReadonlyMap<string | undefined, string>;

async function isShared(scope: Scope, { id, email }: Person): Promise<boolean> {
  const others = scope.select("staff").select("id").where("email", "=", email).where("hasLeft", "=", 0);
  return (await others.where("id", "<>", id).limit(1).executeTakeFirst()) !== undefined;
}

export class MailCourier implements Courier {
  readonly pace = 0;
  readonly #server: MailServer;

  constructor(private readonly errand: Errand) {
    this.#server = new MailServer(errand.server.settings, errand.scope, errand.channel);
  }

  async send(entry: OutboxRow): Promise<Outcome> {
    const { id, at, messageId, topic, isBulk } = entry;
    const messages = this.errand.scope.select("messages").selectAll();
    const message = await messages.where("id", "=", messageId).executeTakeFirstOrThrow();
    const { userId, staffId } = message;
    const person = await this.#find(userId === null ? { staffId: staffId ?? 0 } : { userId });
    if (!person) return { kind: "skipped", problem: NOBODY };
    if (await yieldToNewerDigest(this.errand.scope, entry, person)) return { kind: "skipped", problem: REPLACED };
    return this.#post(`${id}.${at}`, person, topic, readContent(message.content), isBulk === 1);
  }

  async sendTest(): Promise<Outcome> {
    const person = await this.#find({ userId: this.errand.scope.actor.userId });
    if (!person) throw channelErrors.noOwnEmail();
    return this.#post(randomUUID(), person, "", { title: TEST_TITLE, link: "/" });
  }

  close(): void {
    this.#server.close();
  }

  async #find(recipient: Recipient): Promise<Person | undefined> {
    const person = (await readPeople(this.errand.scope, [recipient]))(recipient);
    return person?.email ? person : undefined;
  }

  async #post(id: string, person: Person, topic: string, content: Content, isBulk = false): Promise<Outcome> {
    const { server, scope, channel } = this.errand;
    const { language } = channel;
    // Anyone may register a company, so the operator's mail service must not be theirs without bounds.
    const limit = server.settings.mailsPerDay;
    const until = this.#server.own
      ? undefined
      : await scope.write((tx) => countMail(tx.db, tx.companyId, limit, isBulk));
    if (until !== undefined) return { kind: "held", until, problem: worded(DAY_IS_FULL, { limit }) };

    const { title, lines = [], link } = content;
    const links = await this.#links(person, topic, [link, ...lines.map((line) => line.link)]);
    const linkOf = (path?: string): string[] => (links === "shared" ? [] : [links.get(path) ?? []].flat());
    const list = lines.map((line) => [`- ${line.text[language]}`, ...linkOf(line.link)].join("\n  "));
    const paragraphs = [
      title[language],
      list.join("\n"),
      ...linkOf(link),
      links === "shared" ? SHARED_MAILBOX[language] : "",
      fill(FOOTER, language, { company: scope.actor.companyName }),
    ];
    const outcome = await this.#server.send(id, scope.actor.companyName, {
      to: { name: "", address: person.email },
      subject: title[language],
      text: paragraphs.filter(Boolean).join("\n\n"),
      headers: { "Auto-Submitted": "auto-generated" },
    });
    return outcome.kind === "sent" ? { kind: "sent", recipient: person.email } : outcome;
  }

  /** Whoever reads a personal link can sign as its person, so none goes to a mailbox that colleagues share. */
  async #links(person: Person, topic: string, given: readonly (string | undefined)[]): Promise<Links | "shared"> {
    const { scope, sources } = this.errand;
    const { publicAddress } = scope.actor.settings;
    const paths = publicAddress === "" ? [] : [...new Set(given.filter((path) => path !== undefined))];
    if (person.userId !== null) return new Map(paths.map((path) => [path, publicAddress + path]));
    const { personalLink } = sources;
    if (!personalLink || paths.length === 0) return new Map();
    if (await isShared(scope, person)) return "shared";
    return scope.write(async (tx) => {
      const links = new Map<string, string>();
      for (const path of paths) {
        const personal = await personalLink(tx, person.id, path, topic);
        if (personal !== undefined) links.set(path, publicAddress + personal);
      }
      return links;
    });
  }
}
