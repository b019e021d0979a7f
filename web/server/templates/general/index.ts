import type { Language } from "../../../common/language.ts";

export interface GeneralTemplate {
  /** Browsers remember it, so it never changes. */
  readonly id: string;
  readonly name: string;
  /** Of its captions. Lists show those in the user's language first. */
  readonly language: Language;
  /** .wdfx text, or the document as JSON. */
  readonly content: string;
}

/** The templates that ship with the product. The first of a language is its default. */
export const GENERAL_TEMPLATES: readonly GeneralTemplate[] = [
  {
    id: "6B1F0C52-7D0E-4C57-9A41-3E5D2B8C7F10",
    name: "固定资产 50x30",
    language: "zh",
    content: `<?xml version="1.0" encoding="UTF-8" standalone="yes"?><LPAPI><templateID>6B1F0C52-7D0E-4C57-9A41-3E5D2B8C7F10</templateID><version>1.3</version><labelName>固定资产 50x30</labelName><labelWidth>50.000</labelWidth><labelHeight>30.000</labelHeight><gapType>2</gapType><gapLength>3.000</gapLength>
<Page>
<Text><x>1.000</x><y>1.000</y><width>48.000</width><height>3.516</height><content>公司名称 固定资产</content><contentType>2</contentType><dataColumnName>[公司名称] 固定资产</dataColumnName><fontHeight>3.000</fontHeight><horAlignment>1</horAlignment></Text>
<Table><x>1.000</x><y>5.000</y><width>35.000</width><height>14.000</height><lineWidth>0.250</lineWidth><rows>4</rows><cols>2</cols><rowHeight>3.188,3.188,3.187,3.187</rowHeight><colWidth>6.625,27.625</colWidth><Cells>
<Text><content>名称</content><contentType>0</contentType><fontHeight>2.125</fontHeight><horAlignment>0</horAlignment><verAlignment>1</verAlignment><autoReturn>0</autoReturn></Text>
<Text><content>资产名称</content><contentType>2</contentType><dataColumnName>资产名称</dataColumnName><fontHeight>2.125</fontHeight><horAlignment>0</horAlignment><verAlignment>1</verAlignment><autoReturn>1</autoReturn></Text>
<Text><content>部门</content><contentType>0</contentType><fontHeight>2.125</fontHeight><horAlignment>0</horAlignment><verAlignment>1</verAlignment><autoReturn>0</autoReturn></Text>
<Text><content>所属部门</content><contentType>2</contentType><dataColumnName>所属部门</dataColumnName><fontHeight>2.125</fontHeight><horAlignment>0</horAlignment><verAlignment>1</verAlignment><autoReturn>1</autoReturn></Text>
<Text><content>人员</content><contentType>0</contentType><fontHeight>2.125</fontHeight><horAlignment>0</horAlignment><verAlignment>1</verAlignment><autoReturn>0</autoReturn></Text>
<Text><content>使用人</content><contentType>2</contentType><dataColumnName>使用人</dataColumnName><fontHeight>2.125</fontHeight><horAlignment>0</horAlignment><verAlignment>1</verAlignment><autoReturn>1</autoReturn></Text>
<Text><content>地点</content><contentType>0</contentType><fontHeight>2.125</fontHeight><horAlignment>0</horAlignment><verAlignment>1</verAlignment><autoReturn>0</autoReturn></Text>
<Text><content>存放地点</content><contentType>2</contentType><dataColumnName>存放地点</dataColumnName><fontHeight>2.125</fontHeight><horAlignment>0</horAlignment><verAlignment>1</verAlignment><autoReturn>1</autoReturn></Text></Cells></Table>
<Qrcode><x>37.000</x><y>6.000</y><width>12.000</width><height>12.000</height><type>0</type><eccLevel>1</eccLevel><zoneSize>0</zoneSize><content>ZC2026-0000000</content><contentType>2</contentType><dataColumnName>资产链接</dataColumnName></Qrcode>
<Barcode><x>2.000</x><y>20.250</y><width>46.000</width><height>8.750</height><type>28</type><flags>2</flags><fontHeight>2.125</fontHeight><content>ZC2026-0000000</content><contentType>2</contentType><dataColumnName>资产编码</dataColumnName></Barcode></Page></LPAPI>
`,
  },
];
