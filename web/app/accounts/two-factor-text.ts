import { defineText } from "../core/text.ts";

export const useTwoFactorText = defineText("two-factor", {
  title: { zh: "两步验证", en: "Two-factor login" },
  code: { zh: "动态码", en: "Code" },
  codeHelp: {
    zh: "验证器应用中的 6 位数字，或一个恢复码",
    en: "The six digits in your authenticator app, or a recovery code",
  },
  newCodeHelp: { zh: "应用现在显示的 6 位数字", en: "The six digits that the app now shows" },
  requiredNow: { zh: "公司要求两步验证，请现在设置。", en: "Your company requires two-factor login. Set it up now." },
  scan: {
    zh: "用验证器应用（如 Microsoft Authenticator）扫描此二维码。",
    en: "Scan this with an authenticator app, such as Microsoft Authenticator.",
  },
  qrCode: { zh: "验证器应用的二维码", en: "QR code for the authenticator app" },
  key: { zh: "或手动输入密钥：", en: "Or type this key:" },
  verify: { zh: "验证", en: "Verify" },
  startAgain: { zh: "重新登录", en: "Start again" },
  recoveryCodes: { zh: "恢复码", en: "Recovery codes" },
  keepCodes: {
    zh: "手机不在身边时，每个恢复码可代替动态码使用一次。请妥善保存，此后不再显示。",
    en: "Each one stands in for the app once, should you lose your phone. Keep them safe: they are not shown again.",
  },
  download: { zh: "下载", en: "Download" },
  kept: { zh: "我已保存", en: "I have kept them" },

  isKeyLost: {
    zh: "数据已迁到另一台服务器，验证器的动态码已失效，请重新设置。剩余恢复码：{{total}} 个",
    en: "The data has moved to another server, so your app no longer works: set it up again. Recovery codes left: {{total}}",
  },
  isOff: {
    zh: "未开启。开启后，登录还需要手机上验证器应用的动态码。",
    en: "Off. With it on, a login also needs a code from an authenticator app on your phone.",
  },
  isOn: { zh: "已开启。剩余恢复码：{{total}} 个。", en: "On. Recovery codes left: {{total}}." },
  turnOn: { zh: "开启", en: "Turn on" },
  turnOff: { zh: "关闭", en: "Turn off" },
  setUpAgain: { zh: "重新设置", en: "Set up again" },
  againHelp: {
    zh: "用于更换手机或获取新的恢复码。完成之前，原来的仍然有效。",
    en: "For a new phone, or new recovery codes. The old ones work until you finish.",
  },
  next: { zh: "下一步", en: "Next" },
  freshHelp: {
    zh: "登录后 {{minutes}} 分钟内可不填。",
    en: "You can leave it blank within {{minutes}} minutes of logging in.",
  },
  endsOthers: { zh: "您在其他设备上的登录将会退出。", en: "Your logins on other devices will end." },
});
