import { expect, test } from "vitest";
import { isSerialName } from "../../web/common/assets/model.ts";

test.each([
  "序列号",
  "设备序列号",
  "出厂编号",
  "SN",
  "S/N",
  "ＳＮ码",
  "序列号（SN）",
  "Serial number",
  "Serial No.",
  "IMEI",
])("%s names a serial number", (name) => expect(isSerialName(name)).toBe(true));

test.each(["序号", "合同编号", "发票号", "Serial port", "ISSN", "颜色", ""])("%s does not", (name) =>
  expect(isSerialName(name)).toBe(false),
);
