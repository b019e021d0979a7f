// What the plugin and the printer report, as a sentence with the way out.
import { AppError } from "../api/errors.ts";
import { describeError } from "../labels/errors.ts";
import { fill, type Language, type Message } from "../language.ts";
import { type FaultCode, PluginError, type PluginErrorCode } from "../plugin/protocol.ts";

const REFUSALS: Record<PluginErrorCode, Message> = {
  unreachable: {
    zh: "未检测到打印插件。请启动插件后重试。",
    en: "Printer plugin not detected. Start it and try again.",
  },
  "not-allowed": { zh: "打印插件尚未允许本网站使用。", en: "The print plugin has not been told to allow this site." },
  "bad-request": {
    zh: "打印插件不接受这些设置（{{detail}}）。",
    en: "The print plugin refuses these settings: {{detail}}",
  },
  "unknown-call": { zh: "打印插件版本过低，请更新。", en: "The print plugin is too old. Update it." },
  "unknown-printer": {
    zh: "这台电脑上没有这台打印机。请取消任务，再把其余标签补打到另一台。",
    en: "This computer has no such printer. Cancel the job, and reprint the rest on another.",
  },
  "printer-not-configured": {
    zh: "请先在“打印机”页面设置这台打印机。",
    en: "Set this printer up on the Printers page first.",
  },
  "printer-busy": {
    zh: "这台打印机还有未完成的任务，请先完成或取消。",
    en: "This printer has an unfinished job. Finish or cancel it first.",
  },
  "unknown-job": {
    zh: "这台电脑的打印插件没有此任务的记录。",
    en: "This computer's print plugin has no record of the job.",
  },
  "job-mismatch": {
    zh: "打印插件中的同名任务与此任务不符。请取消后补打其余标签。",
    en: "The plugin's record of this job differs. Cancel it, and reprint the rest.",
  },
  "wrong-resolution": {
    zh: "打印机的分辨率与任务不符（{{detail}}）。请改回分辨率，或取消后重新打印。",
    en: "The printer's resolution is not the job's ({{detail}}). Set it back, or cancel and print again.",
  },
  "label-too-wide": {
    zh: "标签有内容在打印机打不到的地方（{{detail}}）。请换用较小的模板，或核对打印机的型号和纸卷。",
    en: "The label has ink where the printer does not reach ({{detail}}). Use a smaller template, or check the printer's model and roll.",
  },
  "wrong-state": {
    zh: "任务的状态已经变化，请查看后再操作。",
    en: "The job's status has changed. Check it and try again.",
  },
  disk: {
    zh: "打印插件无法写入磁盘（{{detail}}）。请腾出空间后重试。",
    en: "The print plugin cannot write to disk ({{detail}}). Free some space and try again.",
  },
};

export const FAULTS: Record<FaultCode, Message> = {
  "paper-out": { zh: "打印机缺纸，请装入标签纸。", en: "The printer is out of labels. Load a new roll." },
  "ribbon-out": { zh: "碳带已用完，请更换。", en: "The ribbon has run out. Replace it." },
  "cover-open": { zh: "打印机的盖子未合上。", en: "The printer's cover is open." },
  jam: { zh: "打印机卡纸，请清除。", en: "The printer is jammed. Clear it." },
  "printer-paused": {
    zh: "打印机处于暂停状态，请按它的暂停键。",
    en: "The printer is paused. Press its pause button.",
  },
  "queue-paused": {
    zh: "系统的打印队列已暂停，请在系统的打印机设置中恢复。",
    en: "The system has paused this printer's queue. Resume it in the system's printer settings.",
  },
  temperature: { zh: "打印头温度异常，请稍候。", en: "The print head is too hot or too cold. Wait a little." },
  "wrong-roll": {
    zh: "装入的纸卷不是为这台打印机设置的那种，或打印机不认它。请更换纸卷，或在“打印机”页面改选。",
    en: "The loaded roll is not the one set for this printer, or the printer refuses it. Change it, or choose it on the Printers page.",
  },
  "wrong-model": {
    zh: "这台打印机不是所设置的型号。请在“打印机”页面改选。",
    en: "This printer is not the model that was set. Choose its model on the Printers page.",
  },
  "low-battery": { zh: "打印机电量不足，请充电。", en: "The printer's battery is low. Charge it." },
  "tag-void": {
    zh: "连续几个 RFID 标签写入失败，打印机已暂停。请丢掉印有 VOID 的标签，检查纸卷，再按它的暂停键。",
    en: "Several RFID tags in a row failed, so the printer has paused. Throw away the labels marked VOID, check the roll, and press its pause button.",
  },
  "printer-error": {
    zh: "打印机报告了故障，请查看它的指示灯或屏幕。",
    en: "The printer reports an error. Look at its lights or display.",
  },
  offline: {
    zh: "连不上打印机，请检查电源、连线和它的地址。",
    en: "The printer cannot be reached. Check its power, its cable and its address.",
  },
  stalled: {
    zh: "打印机没有响应，请检查标签纸、盖子和连线。",
    en: "The printer has stopped answering. Check its labels, its cover and its cable.",
  },
  disk: { zh: "打印插件无法写入磁盘，请腾出空间。", en: "The print plugin cannot write to disk. Free some space." },
};

export function describeFailure(error: unknown, language: Language): string {
  if (error instanceof PluginError)
    return fill(REFUSALS[error.code] ?? REFUSALS["bad-request"], language, { detail: error.message });
  return error instanceof AppError ? error.text(language) : describeError(error, language);
}
