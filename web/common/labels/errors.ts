import type { RefusalCode } from "../generated/engine/engine.js";
import { fill, type Language, type Message } from "../language.ts";

export type LabelErrorCode = RefusalCode | "loadFailed" | "serialRange" | "outOfScope" | "closed" | "internal";

const MESSAGES: Record<LabelErrorCode, Message> = {
  notATemplate: {
    zh: "这不是标签模板。请选择 .wdfx 文件或它的 JSON 格式。",
    en: "This is not a label template ({{detail}}). Choose a .wdfx or its JSON form.",
  },
  otherFormat: {
    zh: "这是 {{detail}} 文件，不是 .wdfx 标签模板。",
    en: "This file's format is {{detail}}. Choose a .wdfx label template.",
  },
  malformed: {
    zh: "模板文件已损坏，请重新保存或换一份（{{detail}}）。",
    en: "The template is damaged: {{detail}}. Save it again, or use another copy.",
  },
  tooLarge: { zh: "模板超出了限制（{{detail}}）。", en: "The template is over a limit: {{detail}}." },
  badOption: { zh: "设置超出范围（{{detail}}）。", en: "An option is out of range: {{detail}}." },
  badFont: {
    zh: "无法使用这个字体，请选择 TTF、OTF 或 TTC 文件（{{detail}}）。",
    en: "The font cannot be used: {{detail}}. Choose a TTF, OTF or TTC file.",
  },
  loadFailed: {
    zh: "无法加载 {{detail}}。请检查网络后重试。",
    en: "{{detail}} could not be loaded. Check the connection or the installation, and try again.",
  },
  serialRange: {
    zh: "流水号只够打印 {{detail}} 张。请减少数量，或修改起始值和步长。",
    en: "The serial numbers run out after {{detail}} labels. Print fewer, or change the start or the step.",
  },
  outOfScope: {
    zh: "第 {{detail}} 项资产已不在您的授权范围内，不能查看或打印它的标签。",
    en: "Asset number {{detail}} is no longer in your scope, so you cannot see or print its label.",
  },
  closed: { zh: "标签已关闭，请重新打开。", en: "The label has been closed. Open it again." },
  internal: {
    zh: "标签引擎出错（{{detail}}）。请刷新页面后重试。",
    en: "The label engine failed ({{detail}}). Reload and try again.",
  },
};

/** A checkout's first start serves the pages before it has built this module. */
const SVG_MODULE = /^svg[-_].*\.wasm$/;
const NO_SVG_MODULE: Message = {
  zh: "暂时无法绘制 SVG 图片。如果 Tagstock 刚第一次启动，请过一两分钟重试；否则请检查网络。",
  en: "SVG pictures cannot be drawn at the moment. If Tagstock has just started for the first time, try again in a minute or two. Otherwise check the connection or the installation.",
};

function wordingOf(code: LabelErrorCode, detail: string, language: Language): string {
  const lacksSvgModule = code === "loadFailed" && SVG_MODULE.test(detail);
  return fill(lacksSvgModule ? NO_SVG_MODULE : MESSAGES[code], language, { detail });
}

/** Why the engine refused a template, a font or a job. */
export class LabelError extends Error {
  override readonly name = "LabelError";
  readonly code: LabelErrorCode;
  /** The format, place or limit at fault. */
  readonly detail: string;

  constructor(code: LabelErrorCode, detail: string, options?: ErrorOptions) {
    super(wordingOf(code, detail, "en"), options);
    this.code = code;
    this.detail = detail;
  }

  static of(code: LabelErrorCode, detail = "", cause?: unknown): LabelError {
    return new LabelError(code, detail, cause === undefined ? undefined : { cause });
  }
}

/** A sentence for the user, for anything that the engine throws. */
export function describeError(error: unknown, language: Language): string {
  if (error instanceof LabelError) return wordingOf(error.code, error.detail, language);
  return error instanceof Error ? error.message : String(error);
}

/** Calls into the wasm, which throws its refusals as JSON text. */
export function callWasm<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") throw LabelError.of("internal", String(thrown), thrown);
    const { code, detail } = JSON.parse(thrown) as { code: RefusalCode; detail: string };
    throw LabelError.of(code, detail);
  }
}
