import { defineText } from "../core/text.ts";

export const useAttachmentText = defineText("attachments", {
  title: { zh: "附件", en: "Attachments" },
  addFiles: { zh: "添加文件", en: "Add files" },
  takePhoto: { zh: "拍照", en: "Take a photo" },
  hint: {
    zh: "发票、证书、签字单据或照片，每个不超过 {{limit}}。",
    en: "Invoices, certificates, signed slips or photos, up to {{limit}} each.",
  },
  uploading: { zh: "正在上传 {{name}}", en: "Uploading {{name}}" },
  stillUploading: { zh: "请等附件上传完成后再保存。", en: "Wait for the upload to finish, then save." },
  failed: { zh: "{{name}}：{{reason}}", en: "{{name}}: {{reason}}" },
  remove: { zh: "移除", en: "Remove" },
  removeNamed: { zh: "移除 {{name}}", en: "Remove {{name}}" },
  confirmRemove: { zh: "移除附件 {{name}}？移除后无法恢复。", en: "Remove {{name}}? This cannot be undone." },
  changedOnPage: { zh: "已有的附件可在详情页中移除。", en: "To remove one of these, use the details page." },
  download: { zh: "下载", en: "Download" },
  showsPrices: { zh: "含价格", en: "Shows prices" },
  showsPricesHint: {
    zh: "勾选后，只有能查看价格的用户才能看到它",
    en: "When ticked, only users who can see prices can see this file",
  },
  photoName: { zh: "照片 {{time}}.jpg", en: "Photo {{time}}.jpg" },
});
