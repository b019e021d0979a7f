import { defineText } from "../../../core/text.ts";

export const useQuestionText = defineText("printQuestion", {
  inDoubt: { zh: "待确认：第 {{from}} 至 {{to}} 张。", en: "In doubt: labels {{from}} to {{to}}." },
  oneInDoubt: { zh: "待确认：第 {{to}} 张。", en: "In doubt: label {{to}}." },
  "why-end": { zh: "这一批已发送。", en: "These labels are sent." },
  "why-first": { zh: "第一张已发送，其余的在等您。", en: "The first label is sent. The rest are waiting for you." },
  "why-connection-lost": { zh: "发送中断过。", en: "Sending was interrupted." },
  "why-restart": { zh: "打印插件重启过。", en: "The print plugin restarted." },
  "why-fault": { zh: "打印机在一张标签的中途停过。", en: "The printer stopped in the middle of a label." },
  "why-tag-unread": {
    zh: "打印机没有报告这张标签的 RFID 是否写入。印有 VOID 的标签不算。",
    en: "The printer did not report this label's RFID tag. A label marked VOID does not count.",
  },
  "why-cancelled": { zh: "不会再发送标签。", en: "No more labels will be sent." },

  endsWith: { zh: "等打印机停下。最后一张是这张吗？", en: "Wait until the printer stops. Is this the last label?" },
  endsWithAlike: {
    zh: "等打印机停下。末尾是连续 {{alike}} 张这样的标签吗？",
    en: "Wait until the printer stops. Does the strip end with {{alike}} of this label in a row?",
  },
  hasLength: {
    zh: "等打印机停下，数一数。这一批出了 {{length}} 张吗？",
    en: "Wait until the printer stops, and count. Does the strip have {{length}} labels?",
  },
  isFirstGood: {
    zh: "看看它是否完整、端正，再扫一扫上面的码。",
    en: "Check that it is whole and straight, and that its code scans.",
  },
  allCameOut: { zh: "全部都打出来了", en: "They all came out" },
  differs: { zh: "不是，提前停了", en: "No, it stopped early" },
  firstIsGood: { zh: "没问题，打印其余的", en: "Looks good: print the rest" },
  firstIsBad: { zh: "有问题，或没出来", en: "It is bad, or missing" },
  judgeFirst: {
    zh: "可以调整纸卷，或在“打印机”页面修改偏移量，再打一次。要修改模板，请取消打印。",
    en: "Adjust the roll, or the shift on the Printers page, and try again. To change the template, cancel the job.",
  },
  firstAgain: { zh: "重打第一张", en: "Print the first one again" },
  noVoids: { zh: "印有 VOID 的标签不算。", en: "A label that is marked VOID does not count." },
  tearOff: {
    zh: "回答后请撕下这一条（或做个记号），下一批从头数起。",
    en: "As you answer, tear the strip off or mark its end. The next labels begin a new one.",
  },

  makeReady: {
    zh: "打印机里可能还存着标签，一有纸就会打出来。请先让它打完：",
    en: "The printer may still hold labels, and prints them as soon as it can. Let it finish first:",
  },
  readyLoad: {
    zh: "装好标签纸，合上盖子，确认已开机、线已接好、没有暂停。",
    en: "Load labels and close the cover. See that it is on, connected and not paused.",
  },
  readyWait: { zh: "等到它不再出纸，且指示灯正常。", en: "Wait until it stops feeding and its light shows no fault." },
  orForget: {
    zh: "不想让它再出纸？把它关掉再打开，存着的标签就清除了。",
    en: "If you want no more labels, switch it off and on instead. It then forgets them.",
  },
  isReady: { zh: "打印机已就绪，不再出纸", en: "It is ready and has stopped" },

  nameLast: {
    zh: "最后一张完好的标签是哪张？只打了一半的请丢掉。",
    en: "Which is the last good label? Throw away one that is half printed.",
  },
  code: { zh: "最后一张上的编码", en: "Code on the last label" },
  codeHelp: { zh: "输入或扫描。", en: "Type it or scan it." },
  unknownCode: { zh: "待确认的标签里没有这个编码。", en: "No label in doubt has this code." },
  next: { zh: "下一步", en: "Next" },
  choose: { zh: "从列表中选择", en: "Choose it from the list" },
  numbered: { zh: "第 {{number}} 张", en: "Label {{number}}" },
  none: { zh: "一张都没出来", en: "None came out" },
  cannotTell: { zh: "分不清，改为数张数", en: "They look alike: count instead" },
  isLast: { zh: "最后一张完好的标签是这张吗？", en: "Is this the last good label?" },
  countAlike: { zh: "末尾连续有几张这样的标签？", en: "How many of this label are at the end, in a row?" },
  countStrip: { zh: "这一批出了几张完好的标签？", en: "How many good labels does the strip have?" },
  countStripHelp: { zh: "只数上次回答之后出来的。", en: "Count only those that came out since your last answer." },
  countJob: { zh: "这个任务一共出了几张完好的标签？", en: "How many good labels has this job printed?" },
  countJobHelp: { zh: "这个任务已撕下的也算。", en: "Include those of this job that you have torn off." },
  between: { zh: "应当是 {{from}} 至 {{to}} 之间的整数。", en: "It must be a whole number from {{from}} to {{to}}." },
  confirm: { zh: "确认", en: "Confirm" },
  back: { zh: "返回", en: "Back" },
  picture: { zh: "要核对的标签 {{code}}", en: "The label to look for {{code}}" },
});
