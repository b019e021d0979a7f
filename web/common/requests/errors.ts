import { defineErrors } from "../api/errors.ts";

export const requestErrors = defineErrors({
  requestsAreOff: {
    http: 409,
    zh: "本公司还没有设置审批规则，请直接办理",
    en: "The company has set no approval rules. Enter the operation itself",
  },
  notOpenToStaff: {
    http: 403,
    statusCode: 4,
    zh: "本公司未开放员工申请{{kind}}",
    en: "The company does not take requests of the kind “{{kind}}” from staff",
  },
  notOnOffer: {
    http: 409,
    zh: "所选资产现在不可申请，请重新选择",
    en: "Not all of these assets can be asked for now. Please choose again",
  },
  notYourAsset: {
    http: 409,
    zh: "只能为自己名下的资产提出此申请",
    en: "You can ask this only for assets that you hold",
  },
  awayForRepair: {
    http: 409,
    zh: "{{code}} 正在维修，修好之后才能申请归还",
    en: "{{code}} is away for repair. Ask to return it once it is back",
  },
  tooManyInRequest: {
    zh: "一份申请最多包含 {{limit}} 项资产，请分成几份",
    en: "A request holds at most {{limit}} assets. Make several",
  },
  tooManyRequests: {
    http: 409,
    zh: "您已有 {{limit}} 份申请尚未办结，请先撤回一些",
    en: "You have {{limit}} requests under way, which is the limit. Withdraw some first",
  },
  oneAssetToDispose: { zh: "一份处置申请只能包含一项资产", en: "A request for disposal is for one asset" },
  lastDayRequired: { zh: "请填写归还日期", en: "Please give the day on which it will be returned" },
  daysOutOfOrder: {
    zh: "借用不能早于今天开始，归还日期也不能早于开始日期",
    en: "A loan cannot begin before today, or end before it begins",
  },
  alreadyAsked: {
    http: 409,
    zh: "{{code}} 已有一份同类申请在等待审批",
    en: "A request of this kind for {{code}} is already waiting for approval",
  },
  daysTaken: {
    http: 409,
    zh: "{{code}} 在 {{days}} 已被借用或预约",
    en: "{{code}} is already lent or asked for: {{days}}",
  },
  nobodyToApprove: {
    http: 409,
    zh: "除您之外没有人能审批这份申请（{{approver}}），而任何人都不能审批自己的申请。请由同事提出，或修改审批规则。",
    en: "Nobody but you could approve this request ({{approver}}), and nobody approves their own. Have a colleague ask, or change the approval rules.",
  },
  ownRequest: { http: 403, statusCode: 4, zh: "不能审批自己的申请", en: "Nobody decides their own request" },
  linkKnownToAsker: {
    http: 403,
    statusCode: 4,
    zh: "申请人见过这个个人链接，因此不能用它审批。请向管理员索取新的链接。",
    en: "Whoever made this request has been shown this personal link, so it cannot be used to decide. Ask the admin for a new link.",
  },
  notYourStep: {
    http: 403,
    statusCode: 4,
    zh: "这份申请现在不由您审批",
    en: "This request is not waiting for your decision",
  },
  requestMovedOn: {
    http: 409,
    statusCode: 6,
    zh: "这份申请刚被他人处理（现在：{{status}}），本次操作未执行",
    en: "Someone has just dealt with this request (now: {{status}}), so nothing was done",
  },
  holderChanged: {
    http: 409,
    zh: "提出申请之后，{{code}} 的使用人或状态已经变了",
    en: "{{code}} has another user or status than when the request was made",
  },
  loanIsOver: { http: 409, zh: "申请的借用日期已经过去", en: "The days that were asked for have passed" },
  personGone: { http: 409, zh: "申请涉及的员工已离职", en: "The person whom it was for has left" },
});
