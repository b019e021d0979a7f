import { defineText } from "../core/text.ts";

export const useEntranceText = defineText("sign-in", {
  title: { zh: "企业登录", en: "Company sign-in" },
  companyCode: { zh: "企业代码", en: "Company code" },
  companyCodeHelp: {
    zh: "管理员提供的登录地址的最后一段",
    en: "The end of the sign-in address that your admin gave you",
  },
  next: { zh: "下一步", en: "Next" },
  signIn: { zh: "登录", en: "Sign in" },
  withProvider: { zh: "使用 {{name}} 登录", en: "Sign in with {{name}}" },
  withAccount: { zh: "使用企业账号登录", en: "Sign in with your company account" },
  name: { zh: "企业用户名或邮箱", en: "Company user name or e-mail" },
  nameEmpty: { zh: "请输入用户名", en: "Please enter your user name" },
  password: { zh: "企业密码", en: "Company password" },
  ownPassword: { zh: "用本站密码登录", en: "Log in with this site's password" },
  otherCompany: { zh: "其他公司", en: "Another company" },
  tryAgain: { zh: "重新登录", en: "Start again" },
  notBegunHere: {
    zh: "这次登录不是在此标签页中发起的，请重新开始。",
    en: "This sign-in was not begun in this tab. Start again.",
  },
});
