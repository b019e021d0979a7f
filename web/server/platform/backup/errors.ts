import { defineErrors } from "../../../common/api/errors.ts";

export const backupErrors = defineErrors({
  noData: { zh: "该数据库中没有 Tagstock 的数据。", en: "There is no Tagstock data in that database." },
  overDatabase: {
    zh: "{{path}} 就是数据库本身。请另取一个文件名。",
    en: "{{path}} is the database itself. Name another file.",
  },
  notBackup: {
    zh: "{{path}} 不是 Tagstock 的备份文件。数据未被改动。",
    en: "{{path}} is not a Tagstock backup. Nothing was changed.",
  },
  damagedBackup: {
    zh: "备份文件 {{path}} 已损坏或不完整。数据未被改动。",
    en: "The backup {{path}} is damaged or cut short. Nothing was changed.",
  },
  newerBackup: {
    zh: "备份文件 {{path}} 来自更新版本的 Tagstock。请先升级。",
    en: "The backup {{path}} is from a newer Tagstock. Upgrade first.",
  },
});
