// A restore's entry in a company's activity log. It names those who can log in again, or with an older password,
// and the secrets that must be entered again.
import { fill, type Message } from "../../../common/language.ts";
import { openSecret } from "../../platform/backup/secrets.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { logActivity, THE_SERVER } from "../../platform/writes/activity.ts";
import { timeText } from "../../platform/writes/revision.ts";
import type { UserRow } from "../accounts/tables.ts";
import { accountOf } from "../accounts/users.ts";
import { nextCodeOfCompany } from "../assets/codes.ts";
import { openKeys } from "../messages/keys.ts";
import { readProviders } from "../sign-in/providers.ts";
import { isKeyLost } from "../sign-in/two-factor.ts";

interface Group {
  readonly words: Message;
  readonly names: readonly string[];
}

const WORDS = {
  restored: {
    zh: "数据已恢复到 {{time}} 的备份。所有登录和 API 令牌均已失效。下一个资产编码是 {{code}}。",
    en: "The data was restored to the backup of {{time}}. All logins and API tokens have ended. The next code is {{code}}.",
  },
  openAgain: {
    zh: "以下子用户在备份后曾被停用或删除，现已重新启用：{{names}}。",
    en: "Open again, though closed or removed after the backup: {{names}}.",
  },
  olderPassword: { zh: "以下用户的密码回到了备份时的：{{names}}。", en: "Back on their earlier password: {{names}}." },
  appKeysLost: {
    zh: "以下用户的验证器应用在本服务器上无效，须用恢复码登录后重新设置：{{names}}。没有恢复码的，请运维人员运行 tagstock reset-two-factor。",
    en: "These users' authenticator apps do not work on this server: {{names}}. They log in with a recovery code, and set the app up again. For anyone who has none, the operator runs tagstock reset-two-factor.",
  },
  channelKeysLost: {
    zh: "请在“消息与提醒”中重新输入以下渠道的地址或密码：{{names}}。",
    en: "Under Notifications, enter the address or password of these channels again: {{names}}.",
  },
  providerSecretsLost: {
    zh: "请在“登录方式”中重新输入密钥或密码：{{names}}。",
    en: "Under Sign-in, enter the secret or password again: {{names}}.",
  },
  open: {
    zh: "以下子用户处于启用状态，请停用其中在备份后已停用的：{{names}}。",
    en: "These sub-users are open; close any that were closed after the backup: {{names}}.",
  },
};

/** What another installation has sealed, by name. */
async function lostSecrets(tx: WriteScope, open: readonly UserRow[]): Promise<Group[]> {
  const accounts = new Map(open.map((user) => [user.id, accountOf(user)]));
  const apps: string[] = [];
  for (const row of await tx.select("twoFactors").selectAll().orderBy("userId").execute()) {
    const account = accounts.get(row.userId);
    if (account && (await isKeyLost(tx, row))) apps.push(account);
  }
  const channels: string[] = [];
  for (const row of await tx.select("channels").selectAll().orderBy("id").execute()) {
    if (!(await openKeys(tx, row))) channels.push(row.name);
  }
  const { oidc, ldap } = await readProviders(tx);
  const providers: string[] = [];
  for (const [name, provider] of Object.entries({ "OpenID Connect": oidc, LDAP: ldap })) {
    if (provider && (await openSecret(tx, provider.sealedSecret)) === undefined) providers.push(name);
  }
  return [
    { words: WORDS.appKeysLost, names: apps },
    { words: WORDS.channelKeysLost, names: channels },
    { words: WORDS.providerSecretsLost, names: providers },
  ];
}

/** `later` is the company's users just before the restore, where they are known. Answers with the entry. */
export async function logRestore(tx: WriteScope, backedUpAt: number, later?: readonly UserRow[]): Promise<Message> {
  const open = await tx.select("users").selectAll().where("enabled", "=", 1).orderBy("id").execute();
  const laterById = new Map(later?.map((user) => [user.id, user]));
  const wasOpen = ({ id }: UserRow): boolean => laterById.get(id)?.enabled === 1;
  const hadOtherPassword = (user: UserRow): boolean =>
    wasOpen(user) && laterById.get(user.id)?.passwordHash !== user.passwordHash;
  const reopened = open.filter((user) => !user.isAdmin && !wasOpen(user));
  const groups = [
    { words: later ? WORDS.openAgain : WORDS.open, names: reopened.map(accountOf) },
    { words: WORDS.olderPassword, names: open.filter(hadOtherPassword).map(accountOf) },
    ...(await lostSecrets(tx, open)),
  ].filter(({ names }) => names.length > 0);

  const time = timeText(tx, backedUpAt);
  const code = await nextCodeOfCompany(tx);
  const sentences = (language: keyof Message): string[] => [
    fill(WORDS.restored, language, { time, code }),
    ...groups.map(({ words, names }) => fill(words, language, { names: names.join(", ") })),
  ];
  const entry = { zh: sentences("zh").join(""), en: sentences("en").join(" ") };
  await logActivity(tx, "backup.restore", entry, { by: THE_SERVER });
  return entry;
}
