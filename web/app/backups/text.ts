import { defineText } from "../core/text.ts";

export const useBackupText = defineText("backups", {
  title: { zh: "备份", en: "Backups" },
  failed: { zh: "备份失败", en: "Backup failed" },
  failedAt: { zh: "{{time}} 的自动备份失败", en: "The automatic backup of {{time}} failed" },
  triesAgain: {
    zh: "服务器每小时重试一次，重启时也会重试。",
    en: "The server tries again each hour, and when it is started.",
  },
  lastGood: { zh: "最近一次成功的备份", en: "Last good backup" },
  none: { zh: "尚无，稍后自动生成", en: "None yet" },
  size: { zh: "大小", en: "Size" },
  file: { zh: "文件", en: "File" },
  folder: { zh: "备份文件夹", en: "Backup folder" },
  how: {
    zh: "服务器每天自动备份所有公司的数据，并读回校验。保留最近 {{days}} 天的备份，以及最近六个月每月的第一份。",
    en: "Each day the server backs up every company and reads the file back. It keeps the last {{days}} days, and the first of each of the last six months.",
  },
  otherDisk: {
    zh: "与数据放在同一块磁盘上的备份会随磁盘一起丢失。启动时加上 --backup-dir 可改放到另一块磁盘。",
    en: "Backups on the data's own disk are lost with it. Start the server with --backup-dir to put them on another.",
  },
  restore: {
    zh: "如需恢复：先停止服务器，再运行 npx tagstock restore 文件名。如需立即备份，请运行 npx tagstock backups --now。",
    en: "To restore one, stop the server and run npx tagstock restore FILE. To make one now, run npx tagstock backups --now.",
  },
});
