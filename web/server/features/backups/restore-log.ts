// A restore's entry in a company's activity log. It names those who can log in again, or with an older password.
import { fill, type Message } from "../../../common/language.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { logActivity, THE_SERVER } from "../../platform/writes/activity.ts";
import { timeText } from "../../platform/writes/revision.ts";
import type { UserRow } from "../accounts/tables.ts";
import { accountOf } from "../accounts/users.ts";
import { nextCodeOfCompany } from "../assets/codes.ts";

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
  open: {
    zh: "以下子用户处于启用状态，请停用其中在备份后已停用的：{{names}}。",
    en: "These sub-users are open; close any that were closed after the backup: {{names}}.",
  },
};

/** `later` is the company's users just before the restore, where they are known. Answers with the entry. */
export async function logRestore(tx: WriteScope, backedUpAt: number, later?: readonly UserRow[]): Promise<Message> {
  const open = await tx.select("users").selectAll().where("enabled", "=", 1).orderBy("id").execute();
  const laterById = new Map(later?.map((user) => [user.id, user]));
  const wasOpen = ({ id }: UserRow): boolean => laterById.get(id)?.enabled === 1;
  const hadOtherPassword = (user: UserRow): boolean =>
    wasOpen(user) && laterById.get(user.id)?.passwordHash !== user.passwordHash;
  const groups = [
    { words: later ? WORDS.openAgain : WORDS.open, users: open.filter((user) => !user.isAdmin && !wasOpen(user)) },
    { words: WORDS.olderPassword, users: open.filter(hadOtherPassword) },
  ].filter(({ users }) => users.length > 0);

  const time = timeText(tx, backedUpAt);
  const code = await nextCodeOfCompany(tx);
  const sentences = (language: keyof Message): string[] => [
    fill(WORDS.restored, language, { time, code }),
    ...groups.map(({ words, users }) => fill(words, language, { names: users.map(accountOf).join(", ") })),
  ];
  const entry = { zh: sentences("zh").join(""), en: sentences("en").join(" ") };
  await logActivity(tx, "backup.restore", entry, { by: THE_SERVER });
  return entry;
}
