import { defineText } from "../core/text.ts";

export const useMyText = defineText("my", {
  myAssets: { zh: "我的资产", en: "My assets" },
  assetsTab: { zh: "资产", en: "Assets" },
  toOffice: { zh: "返回后台", en: "Back to the main pages" },
  forget: { zh: "在此设备上退出", en: "Leave on this device" },
  forgetQuestion: {
    zh: "此浏览器将不再记住您的链接。再次打开链接即可回来。",
    en: "This browser will forget your link. To come back, open the link again.",
  },
  needsLink: {
    zh: "请打开资产管理员发给您的个人链接。如果您有账号，也可以登录。",
    en: "Open the personal link that your administrator gave you. If you have a login, you can use that instead.",
  },
  logIn: { zh: "登录", en: "Log in" },
  holdsNothing: { zh: "您名下没有资产", en: "You hold no assets" },
  serial: { zh: "序列号 {{serial}}", en: "Serial number {{serial}}" },
  due: { zh: "应于 {{time}} 前归还", en: "To be returned by {{time}}" },
});
