import type { PrinterLanguage } from "../../../common/plugin/protocol.ts";
import { defineText } from "../../core/text.ts";

export const LANGUAGE_NAMES: Record<PrinterLanguage, string> = {
  tspl: "TSPL",
  zpl: "ZPL",
  escpos: "ESC/POS",
  cpcl: "CPCL",
  "brother-ql": "Brother",
  dymo: "DYMO",
  niimbot: "NIIMBOT",
};

export const usePrinterText = defineText("printers", {
  title: { zh: "打印机", en: "Printers" },
  here: { zh: "这台电脑上的打印机", en: "Printers on this computer" },
  pluginVersion: { zh: "打印插件 {{version}}", en: "Print plugin {{version}}" },
  add: { zh: "添加打印机", en: "Add a printer" },
  edit: { zh: "设置打印机", en: "Set up the printer" },
  setUp: { zh: "设置", en: "Set up" },
  lookAgain: { zh: "重新查找", en: "Look again" },
  none: {
    zh: "还没有标签打印机。接好 USB 打印机后点“重新查找”，或添加一台网络打印机。没有打印机时，可以把标签保存为 PDF。",
    en: "No label printer yet. Plug one in and look again, or add one on the network. Without one, labels can be saved as a PDF.",
  },
  removeAsk: { zh: "删除打印机“{{name}}”的设置？", en: "Remove the printer “{{name}}”?" },
  actionOn: { zh: "{{action}} {{name}}", en: "{{action}} {{name}}" },

  name: { zh: "名称", en: "Name" },
  connection: { zh: "连接方式", en: "Connection" },
  tcp: { zh: "网络（TCP）", en: "Network (TCP)" },
  windows: { zh: "Windows 打印机", en: "Windows printer" },
  cups: { zh: "CUPS 队列", en: "CUPS queue" },
  device: { zh: "USB 设备", en: "USB device" },
  serial: { zh: "串口", en: "Serial port" },
  host: { zh: "IP 地址或主机名", en: "Address or host name" },
  badHost: {
    zh: "请只填地址，如 192.168.1.20；端口另填。",
    en: "Enter the address alone, such as 192.168.1.20. The port has its own field.",
  },
  port: { zh: "端口", en: "Port" },
  queue: { zh: "系统中的打印机名称", en: "Its name in the system" },
  path: { zh: "设备路径", en: "Device path" },
  baud: { zh: "波特率", en: "Baud rate" },
  language: { zh: "指令语言", en: "Language" },
  languageHelp: { zh: "TSC 和多数国产机用 TSPL，斑马用 ZPL。", en: "TSC and most Chinese makes: TSPL. Zebra: ZPL." },
  resolution: { zh: "分辨率", en: "Resolution" },
  headWidth: { zh: "打印头宽度 (mm)", en: "Head width (mm)" },
  noLimit: { zh: "不限", en: "No limit" },
  offsetX: { zh: "向右偏移 (mm)", en: "Shift right (mm)" },
  offsetY: { zh: "向下偏移 (mm)", en: "Shift down (mm)" },
  portion: { zh: "每批张数", en: "Labels at a time" },
  portionHelp: { zh: "无状态的打印机每批确认一次", en: "If the printer reports no status, you confirm each batch" },
  readStatus: { zh: "读取打印机状态（缺纸、开盖）", en: "Read the printer's status (paper out, cover open)" },
  invert: { zh: "黑白反转（标签打成黑底时勾选）", en: "Invert (if labels come out white on black)" },
  required: { zh: "请填写此项。", en: "This field is required." },
  between: { zh: "请输入 {{from}} 至 {{to}}。", en: "Enter {{from}} to {{to}}." },

  status: { zh: "状态", en: "Status" },
  notSetUp: { zh: "已找到，尚未设置", en: "Found, not set up" },
  askStatus: { zh: "检查", en: "Check" },
  ready: { zh: "就绪", en: "Ready" },
  noStatus: { zh: "不报告状态", en: "Reports no status" },
  silent: {
    zh: "已连上，但不回应 {{own}}。请打印测试标签；若没有出纸或是乱码，请换一种指令语言。",
    en: "Connected, but silent in {{own}}. Print a test label; if none or only text comes out, set another language.",
  },
  wrongLanguage: {
    zh: "这台打印机用的是 {{other}}，不是 {{own}}。请在设置中更改指令语言。",
    en: "This printer answers in {{other}}, not {{own}}. Change the language in its set-up.",
  },

  test: { zh: "测试标签", en: "Test label" },
  testHelp: {
    zh: "打印一个边框，四边各距标签边缘 1 毫米，带毫米刻度。若边框偏向一侧，请在打印机设置中填写偏移量。",
    en: "Prints a frame 1 mm inside each edge, with millimetre ticks. If it sits to one side, enter that shift in the printer's set-up.",
  },
  width: { zh: "标签宽 (mm)", en: "Label width (mm)" },
  height: { zh: "标签高 (mm)", en: "Label height (mm)" },
  stock: { zh: "纸张类型", en: "Stock" },
  gap: { zh: "间隙纸", en: "With gaps" },
  mark: { zh: "黑标纸", en: "With black marks" },
  continuous: { zh: "连续纸", en: "Continuous" },
  gapLength: { zh: "间隙 (mm)", en: "Gap (mm)" },
  calibrate: { zh: "先校准纸张（会空走几张）", en: "Calibrate first (feeds a few blank labels)" },
  printTest: { zh: "打印测试标签", en: "Print the test label" },
  testPrinted: { zh: "测试标签已打印", en: "The test label is printed" },
  testSent: {
    zh: "测试标签已发送。如果没有出纸或打出乱码，请在设置中换一种指令语言。",
    en: "The test label is sent. If nothing or only text comes out, set another language.",
  },
  testBusy: {
    zh: "另一个任务正在使用这台打印机，请先完成或取消它。",
    en: "A job has this printer. Finish or cancel it first.",
  },
  queueTitle: { zh: "打印队列", en: "Queue" },

  downloads: { zh: "下载打印插件", en: "Download the print plugin" },
  downloadsHelp: {
    zh: "插件是一个小程序，在连着打印机的电脑上双击运行即可，无需安装。",
    en: "The plugin is one small program. Run it on the computer that has the printer; there is nothing to install.",
  },
  noDownloads: {
    zh: "这台服务器上还没有可下载的插件，请联系运维人员。",
    en: "This server has no plugin to download yet. Ask the server's administrator.",
  },
  vendorNone: { zh: "厂商插件没有找到打印机。", en: "It has found no printer." },
  vendor: { zh: "厂商插件的打印机", en: "Printers of the vendor's plugin" },
});
