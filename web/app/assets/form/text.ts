import { defineText } from "../../core/text.ts";

export const useFormText = defineText("assetForm", {
  add: { zh: "资产入库", en: "Asset intake" },
  edit: { zh: "编辑资产", en: "Edit asset" },
  editOnly: { zh: "请在资产列表中选择要编辑的资产", en: "Choose the asset to edit in the asset list" },
  saveAndAdd: { zh: "保存并继续录入", en: "Save and add another" },
  added: { zh: "已入库：{{code}}", en: "Added {{code}}" },
  offerTaken: {
    zh: "{{code}} 刚被他人使用，已换成下一个编码，请再次保存",
    en: "{{code}} has just been taken. This is the next code: save again",
  },
  reload: { zh: "放弃我的修改并重新加载", en: "Drop my changes and reload" },
  badAmount: { zh: "请输入不小于 0 的金额，最多两位小数", en: "Enter an amount of 0 or more, with up to two decimals" },
  badWhole: { zh: "请输入 {{min}} 到 {{max}} 的整数", en: "Enter a whole number from {{min}} to {{max}}" },
  wholePrice: { zh: "全部数量的总价", en: "For the whole quantity" },
  asClassification: { zh: "跟随分类", en: "As the category" },
  derivedExpiry: { zh: "留空则为购买日期加折旧周期", en: "If blank: purchase date plus cycle" },
  parameterName: { zh: "参数名称", en: "Parameter name" },
  parameterValue: { zh: "参数值", en: "Value" },
  addParameter: { zh: "添加参数", en: "Add a parameter" },
  removeParameter: { zh: "删除参数 {{name}}", en: "Remove the parameter {{name}}" },
  choosePicture: { zh: "选择图片", en: "Choose a picture" },
  removePicture: { zh: "移除", en: "Remove" },
  pictureHint: {
    zh: "JPEG、PNG、WebP 或 GIF，不超过 {{megabytes}}MB",
    en: "JPEG, PNG, WebP or GIF, up to {{megabytes}}MB",
  },
  pictureTooLarge: { zh: "图片不能超过 {{megabytes}}MB", en: "A picture can be at most {{megabytes}}MB" },
  crop: { zh: "裁剪图片", en: "Crop the picture" },
  cropHint: {
    zh: "拖动边框或用方向键调整要保留的部分。",
    en: "Drag the frame, or use the arrow keys, to choose the part to keep.",
  },
  cropArea: { zh: "保留区域，可用方向键移动", en: "The part to keep; the arrow keys move it" },
  cropHandle: { zh: "边框，可用方向键调整", en: "An edge; the arrow keys move it" },
  upload: { zh: "上传", en: "Upload" },
});
