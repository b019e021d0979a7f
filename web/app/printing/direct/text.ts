import { defineText } from "../../core/text.ts";

export const useDirectText = defineText("directPrinters", {
  title: { zh: "精臣（NIIMBOT），无需插件", en: "NIIMBOT, without the plugin" },
  help: {
    zh: "这个浏览器可以通过 USB 或蓝牙直接连接精臣标签机。",
    en: "This browser can print on a NIIMBOT itself, by USB or Bluetooth.",
  },
  needsHttps: {
    zh: "需要用 Chrome 或 Edge，并通过 HTTPS 或 localhost 打开 Tagstock。否则请用打印插件连接它。",
    en: "This needs Chrome or Edge, and Tagstock at an HTTPS address or on localhost. Otherwise use the print plugin.",
  },
  add: { zh: "连接精臣标签机", en: "Connect a NIIMBOT" },
  serial: { zh: "USB 线", en: "USB cable" },
  bluetooth: { zh: "蓝牙", en: "Bluetooth" },
  wayHelp: {
    zh: "请打开打印机，并关闭精臣自己的应用。浏览器接着会列出设备，供您选择。",
    en: "Switch the printer on, and close NIIMBOT's own app. The browser then lists the devices to choose from.",
  },
  choose: { zh: "选择设备", en: "Choose the device" },
  noneChosen: { zh: "没有选择设备。", en: "No device was chosen." },
  reconnect: {
    zh: "打印机已开机却仍连不上？请重新选择它：页面刷新后，浏览器会忘记蓝牙设备。",
    en: "If it is switched on, choose it again: a browser forgets a Bluetooth device when the page is reloaded.",
  },
});
