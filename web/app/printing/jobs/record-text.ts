import { defineText } from "../../core/text.ts";

/** The words about what is on record of a job, and what is not. */
export const useRecordText = defineText("printRecord", {
  printingChip: { zh: "打印中 {{done}} / {{total}}", en: "Printing {{done}} / {{total}}" },
  needsYou: { zh: "打印需要您处理", en: "Printing needs attention" },

  atLeast: { zh: "至少 {{done}}", en: "{{done}} or more" },
  labelUnknown: { zh: "不确定", en: "Unknown" },
  restUnknown: {
    zh: "其余 {{rest}} 张是否已打印，目前不确定。",
    en: "It is unknown whether the other {{rest}} were printed.",
  },
  pluginKnows: {
    zh: "只有打印它的那台电脑上的插件知道。请在那台电脑上启动插件并打开本系统，记录会自动更新。",
    en: "Only the plugin on the computer that printed it can tell. Start the plugin there and open Tagstock, and the record updates automatically.",
  },
  browserKnows: {
    zh: "只有打印它的那个浏览器知道。请在那个浏览器中打开本系统，记录会自动更新。",
    en: "Only the browser that printed it can tell. Open Tagstock there, and the record updates automatically.",
  },
  closeAsk: {
    zh: "结束这个任务？打印它的插件一联系上就会停止，并报告打印了多少张。在那之前，其余的标签记为“不确定”。",
    en: "Close this job? As soon as its plugin is reached, it stops there and tells how many were printed. Until then the other labels count as unknown.",
  },
  countMyself: { zh: "那台电脑用不了，我来看纸", en: "That computer is gone: I will look at the paper" },

  savedHelp: {
    zh: "文件已保存，但还没有标记任何资产。它打印出来了吗？",
    en: "The file is saved, and nothing is marked yet. Has it been printed?",
  },
  mark: { zh: "标记为已打印", en: "Mark as printed" },
  notPrinted: { zh: "不打印它了", en: "It will not be printed" },
  downloadAgain: { zh: "重新下载…", en: "Download it again…" },
  asFile: { zh: "下载文件（PDF 等）", en: "Download a file (PDF and others)" },
  next: { zh: "下一步", en: "Next" },

  restTaken: { zh: "其余的标签已交给另一个任务打印。", en: "The rest went to another job." },
  openThatJob: { zh: "查看该任务", en: "Open that job" },
  printedSince: {
    zh: "其余的资产中，有 {{assets}} 项此后已由其他任务打印，或正在打印。",
    en: "Other jobs have since printed, or are printing, {{assets}} of the assets that were left.",
  },
  printOthers: { zh: "打印剩下的 {{assets}} 项资产", en: "Print the remaining assets ({{assets}})" },
  twice: {
    zh: "第 {{first}} 张起的标签，有些已由其他任务打印，会再打印一次。",
    en: "Other jobs have printed some of the labels from {{first}} on. They will come out a second time.",
  },

  unfinishedJob: {
    zh: "{{time}} 的任务尚未完成（共 {{total}} 张，至少已打印 {{done}} 张）。",
    en: "The job of {{time}} is unfinished: at least {{done}} of {{total}} printed.",
  },
  savedJob: {
    zh: "{{time}} 保存的文件（{{total}} 张）打印出来了吗？它的资产还没有标记。",
    en: "Has the file of {{time}} been printed? Its labels ({{total}}) are not marked yet.",
  },
  openJob: { zh: "查看或继续", en: "Open it" },
  moreOpenJobs: { zh: "另有 {{jobs}} 个任务未完成", en: "More open jobs ({{jobs}})" },
  waitsForOwner: {
    zh: "这不是您的任务。如果它停着不动，请让发起人或管理员在这台电脑上打开它，或者取消它。",
    en: "This job is not yours. If it is stuck, ask whoever started it or the admin to open it on this computer, or cancel it.",
  },
  waitsForPage: {
    zh: "没有页面在给它发送标签。打开这个任务即可继续。",
    en: "No page is sending it labels. Open the job to continue.",
  },
});
