import { defineErrors } from "../api/errors.ts";

const REFUSED = { http: 403, statusCode: 7 };

/** For whoever signs in. */
export const signInErrors = defineErrors({
  noSuchSignIn: {
    http: 404,
    statusCode: 5,
    zh: "没有这个企业登录。请向管理员索取登录地址。",
    en: "There is no such company sign-in. Ask your admin for its address.",
  },
  providerDown: {
    http: 424,
    zh: "暂时无法通过企业账号登录，请稍后再试或告知管理员。管理员仍可用自己的密码登录。",
    en: "Company sign-in is not working just now. Try later, or tell your admin, whose own password still logs in.",
  },
  providerRefused: {
    ...REFUSED,
    zh: "身份提供方未允许本次登录（{{reason}}）。",
    en: "The provider did not allow this sign-in ({{reason}}).",
  },
  wrongDirectoryPassword: {
    http: 401,
    statusCode: 7,
    zh: "用户名或密码错误，或该账号已过期、被锁定或停用。",
    en: "The name or password is wrong, or the account has expired or is locked or disabled.",
  },
  noProvenEmail: {
    ...REFUSED,
    zh: "您的企业账号没有经过验证且唯一的邮箱，也尚未关联员工。请联系管理员。",
    en: "Your company account has no verified e-mail address of its own, and is not linked to anyone yet. Ask your admin.",
  },
  notOnStaff: {
    ...REFUSED,
    zh: "没有邮箱为 {{email}} 的员工或子用户。请管理员添加。",
    en: "No staff member or sub-user has the address {{email}}. Ask your admin to add it.",
  },
  emailShared: {
    ...REFUSED,
    zh: "有多名员工的邮箱都是 {{email}}，无法确定您是哪一位。请联系管理员。",
    en: "Several staff members have the address {{email}}, so it does not tell who you are. Ask your admin.",
  },
  linkedToOther: {
    ...REFUSED,
    zh: "{{email}} 已关联另一个企业账号。管理员可以解除该关联。",
    en: "{{email}} is linked to another company account. Your admin can unlink it.",
  },
  subUserHasOtherAddress: {
    ...REFUSED,
    zh: "您的子用户使用的不是这个企业账号的邮箱。请管理员为子用户设置该邮箱。",
    en: "Your sub-user does not have this company account's e-mail address. Ask your admin to set it.",
  },
  adminUsesPassword: { ...REFUSED, zh: "管理员请用自己的密码登录。", en: "The admin logs in with their own password." },
  personHasLeft: {
    ...REFUSED,
    zh: "您已被标记为离职。如有疑问，请联系管理员。",
    en: "You are marked as having left. Ask your admin if that is wrong.",
  },
  noPagesForStaff: {
    ...REFUSED,
    zh: "您没有子用户，公司也未开启“我的资产”。请联系管理员。",
    en: "You have no sub-user, and your company has not turned on My assets. Ask your admin.",
  },
});

/** For the admin. */
export const providerErrors = defineErrors({
  badIssuer: {
    zh: "签发方地址须以 https:// 开头，且不含 ? 或 #。",
    en: "The issuer must start with https://, and have no ? or #.",
  },
  badSiteAddress: {
    zh: "本站地址须以 http:// 或 https:// 开头。",
    en: "This site's address must start with http:// or https://.",
  },
  badDirectoryAddress: {
    zh: "目录地址须写作 ldaps://主机 或 ldap://主机，可带端口。",
    en: "Write the directory's address as ldaps://HOST or ldap://HOST, with a port or not.",
  },
  unencrypted: {
    zh: "{{host}} 在公网上，连接必须加密。",
    en: "{{host}} is on the internet, so the connection must be encrypted.",
  },
  secretNeeded: {
    zh: "请输入密钥或密码。地址、账号或加密方式改变后，须重新输入。",
    en: "Enter the secret or password. It must be entered again when the address, account or encryption changes.",
  },
  secretLost: {
    zh: "数据来自另一台服务器的备份，其中不含密钥或密码。请在“登录方式”中重新输入。",
    en: "The data comes from another server's backup, which holds no secret or password. Enter it again under Sign-in.",
  },
  noProviderThere: {
    http: 424,
    zh: "这个地址没有给出身份提供方的描述（HTTP {{status}}）。请检查签发方，包括其路径。",
    en: "No provider describes itself at this address (HTTP {{status}}). Check the issuer, with its path.",
  },
  noStartTls: {
    http: 424,
    zh: "该目录不支持 StartTLS。请改用 ldaps:// 地址，或为目录配置证书。",
    en: "The directory does not offer StartTLS. Use its ldaps:// address, or give it a certificate.",
  },
  providerFailed: {
    http: 424,
    zh: "无法使用该身份提供方：{{reason}}",
    en: "The provider cannot be used: {{reason}}",
  },
  directoryFailed: { http: 424, zh: "无法读取目录：{{reason}}", en: "The directory cannot be read: {{reason}}" },
  directoryUntrusted: {
    http: 424,
    zh: "目录的证书不受信任（{{reason}}）。请粘贴其签发机构的证书，并使用证书上的主机名。",
    en: "The directory's certificate is not trusted ({{reason}}). Paste its authority's, and use the name that it bears.",
  },
  wrongServiceAccount: {
    zh: "目录拒绝了服务账号或其密码。",
    en: "The directory refused the service account or its password.",
  },
  noSuchBase: { zh: "目录中没有“{{base}}”。", en: "The directory has no “{{base}}”." },
  directoryEmpty: {
    zh: "目录中没有符合条件的人。请检查根节点、筛选条件和服务账号的权限。",
    en: "The directory shows nobody. Check the base, the filter and the service account's rights.",
  },
  attributeMissing: { zh: "“{{dn}}”没有属性 {{attribute}}。", en: "“{{dn}}” has no attribute {{attribute}}." },
  idRepeated: {
    zh: "多个条目的 {{attribute}} 相同，例如“{{dn}}”。该属性必须唯一。",
    en: "Several entries have the same {{attribute}}, such as “{{dn}}”. It must be unique.",
  },
  directoryTooLarge: {
    zh: "目录中的人数超过了 {{limit}} 的上限。请缩小筛选范围。",
    en: "The directory has more than the limit of {{limit}} people. Narrow the filter.",
  },
  noDirectory: { zh: "公司尚未连接目录。", en: "The company has no directory." },
  tooManyLeavers: {
    zh: "目录中有 {{count}} 人的账号同时失效，可能是误操作，因此没有自动处理。请预览同步并确认。",
    en: "The accounts of {{count}} people have ended at once, which may be a mistake, so none was closed. Preview a sync and confirm it.",
  },
  directoryChanged: {
    http: 409,
    zh: "预览之后目录或员工有了变化，本次未同步。请查看新的预览。",
    en: "The directory or the staff has changed since the preview, so nothing was done. Review the new one.",
  },
  ownTwoFactorFirst: {
    zh: "请先在“我的账号”中为自己开启两步验证。",
    en: "First turn on two-factor login for yourself, under My account.",
  },
  providerFirst: {
    zh: "请先设置 OpenID Connect 或目录。",
    en: "First set up OpenID Connect or a directory.",
  },
  nothingLinked: { zh: "{{email}} 没有关联企业账号。", en: "No company account is linked to {{email}}." },
});
