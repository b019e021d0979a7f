import { defineText } from "../../core/text.ts";

export const useSharingText = defineText("sharedPrinters", {
  title: { zh: "共享打印机", en: "Shared printers" },
  noneForPhone: { zh: "还没有共享的打印机", en: "No printer is shared yet" },
  noneForPhoneHelp: {
    zh: "手机用同事共享的打印机打印。请在连着打印机的电脑上打开“打印机”，点“共享打印机”。",
    en: "A phone prints on a shared printer. On the computer that has one, open Printers and press “Share a printer”.",
  },
  none: {
    zh: "共享一台打印机后，同事无需插件就能用它打印，手机也可以。",
    en: "Share a printer, and colleagues can print on it with no plugin, from a phone too.",
  },
  share: { zh: "共享打印机", en: "Share a printer" },
  printer: { zh: "打印机", en: "Printer" },
  name: { zh: "同事看到的名称", en: "The name that colleagues see" },
  nameHelp: {
    zh: "写上它在哪里、装的什么纸，如“前台 50×30”。",
    en: "Say where it is and what it holds: “Reception 50×30”.",
  },
  shareHelp: {
    zh: "公司里有打印权限的人都能向它发送任务。它只打印您自己也有权查看的标签，并且只在这台电脑开着“打印站”页面时打印。",
    en: "Everyone in the company who may print can send it jobs. It prints only labels that you may see too, and only while the print station is open on this computer.",
  },
  shareAndOpen: { zh: "共享并打开打印站", en: "Share, and open the station" },
  sharedBy: { zh: "由 {{host}} 共享", en: "Shared by {{host}}" },
  onServer: { zh: "由服务器提供", en: "At the server" },
  formerHost: { zh: "原共享人", en: "its former host" },
  noLongerShared: { zh: "已停止共享", en: "No longer shared" },
  unshare: { zh: "停止共享", en: "Stop sharing" },
  unshareAsk: { zh: "停止共享“{{name}}”？", en: "Stop sharing “{{name}}”?" },
  unshareJobsAsk: {
    zh: "停止共享“{{name}}”？队列中的 {{count}} 个任务会被取消。",
    en: "Stop sharing “{{name}}”? The jobs in its queue ({{count}}) will be cancelled.",
  },

  station: { zh: "打印站", en: "Print station" },
  openStation: { zh: "打开打印站", en: "Open the station" },
  stationNeedsYou: { zh: "打印站需要处理", en: "The station needs attention" },
  toPrinters: { zh: "打印机", en: "Printers" },
  keepOpen: {
    zh: "请保持这个浏览器标签页打开，同事的任务会在这里自动打印。您可以在这个标签页中转到其他页面。",
    en: "Keep this browser tab open: it prints your colleagues' jobs. You can go to other screens in it.",
  },
  sharesNone: { zh: "您还没有共享打印机", en: "You share no printer" },
  sharesNoneHelp: {
    zh: "请在连着打印机的电脑上，到“打印机”页面共享。",
    en: "Share one under Printers, on the computer that has it.",
  },

  ready: { zh: "打印站在线", en: "Station online" },
  away: { zh: "打印站离线", en: "Station offline" },
  needsSomeone: { zh: "需要有人处理", en: "Needs attention" },
  awayHelp: {
    zh: "最后在线于 {{time}}。任务会排队，等 {{host}} 打开打印站后再打印。",
    en: "Last seen {{time}}. Jobs wait until {{host}} opens the station.",
  },
  pluginAwayHelp: {
    zh: "打印站连不上打印插件。任务会排队，等 {{host}} 启动插件后再打印。",
    en: "The station cannot reach its print plugin. Jobs wait until {{host}} starts it.",
  },
  notAllowedHelp: {
    zh: "打印插件尚未允许本网站。任务会排队，等 {{host}} 允许后再打印。",
    en: "The station's print plugin does not allow this site. Jobs wait until {{host}} allows it.",
  },
  noPrinterHelp: {
    zh: "开着打印站的电脑上没有这台打印机。任务会排队，等 {{host}} 在连着它的电脑上打开打印站。",
    en: "The station's computer does not have this printer. Jobs wait until {{host}} opens the station on the one that does.",
  },
  serverHelp: {
    zh: "服务器连不上这台打印机的插件，或插件里没有它。任务会排队，请联系运维人员。",
    en: "The server does not find this printer at its print plugin. Jobs wait; tell the server's administrator.",
  },

  queue: { zh: "打印队列", en: "Queue" },
  noQueue: { zh: "没有排队的任务", en: "No job is waiting" },
  ahead: { zh: "前面有 {{count}} 个任务，{{labels}} 张", en: "{{count}} jobs ahead, {{labels}} to print" },
  ahead_one: { zh: "前面有 1 个任务，{{labels}} 张", en: "1 job ahead, {{labels}} to print" },
  mayClose: { zh: "可以关闭本页，任务由打印站来打印。", en: "You can close this page: the station prints the job." },
  steering: { zh: "正在通知打印站…", en: "Telling the station…" },
  stopping: {
    zh: "等待打印站停止这个任务并报告张数…",
    en: "Waiting for the station to stop the job and give its count…",
  },
  othersAnswer: {
    zh: "需要有人查看打印出的标签。请让发起人、共享人或管理员来确认。",
    en: "Someone must look at the paper. Ask the job's sender, the printer's host or the admin to answer.",
  },
  goesOnWhenBack: {
    zh: "打印站恢复后会从中断处继续。",
    en: "When the station is back, it goes on at the right label.",
  },
  countsWhenBack: {
    zh: "打印站恢复后会报告打印了多少张。",
    en: "When the station is back, it tells how many came out.",
  },
  lostHelp: {
    zh: "现在的打印站没有这个任务的记录：它是在另一台电脑上开始的，或者数据恢复过。",
    en: "This station has no record of the job: it began on another computer, or data was restored.",
  },
  countPrompt: {
    zh: "请先装好纸，等打印机把收到的标签都打完再数，否则标签会重复。",
    en: "First load paper and let the printer finish what it was sent, or labels will come out twice.",
  },
  countHelp: {
    zh: "输入它在任务中的序号，任务的预览里有。一张都没多出来就填 {{none}}。",
    en: "Type its number, as the job's preview shows it. If no more came out, type {{none}}.",
  },
});
