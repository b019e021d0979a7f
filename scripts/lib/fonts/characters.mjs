// How common each Chinese character is on a label. The order changes what is loaded, and never a dot.
import { TextDecoder } from "@exodus/bytes/encoding.js";

/**
 * The engine measures these before it draws any ideograph, so they must never be in a slice. 一 gives the weight of a
 * stroke. The rest are those from which skrifa's auto-hinter takes the widths of stems and the lines of top and bottom.
 */
const MEASURED = `一田囗
他们你來們到和地对對就席我时時會来為能舰說说这這齊军同已愿既星是景民照现現理用置要軍那配里開雷露面顾
个为人以個大有主些因它想意生當看着者自著裡过还进進過道還`;

/** Our own choice for a register of assets, by subject. */
const EVERYDAY = {
  headings: `固定资产标签编码号名称类别规格型序列使部门存放点位购买入日期价值原净残供应商数量单状态备注管责任保修截止
    盘卡片条维扫描请勿撕毁损坏移动所属领借归报废闲在折旧周年月份登记采金额元计制造厂家订发票合项目来源其`,
  numbers: "零二三四五六七八九十百千万第甲乙丙台套件张把辆只组批块根支架米升克吨寸",
  companies: `公司限股集团科技术信息实业贸易投控建设工程服务咨询传媒文化教育医院疗学校研究中心局委员办事处银行证券
    险物流能源环材料食品药农国际华联众创新智慧达通泰恒盛兴隆源瑞丰宏鑫润博远诚德益利安康美佳嘉`,
  departments: `财人力政市场销售营运质检测试验仓储后勤总经董监审法综企划战略客户支持开软硬络系统据术护卫党群纪宣
    外内儿妇急诊门住手护班队站`,
  places: `楼层室房间区栋座幢库车园馆厅堂廊前东南西北上下左右侧号路街省县镇村城州京津海广深圳杭苏宁武汉成都重庆
    沙济青岛山河湖江浙川福厦议接待档案休宿舍餐厨机教图书`,
  equipment: `电脑笔本式算显示器液晶屏打印激光喷墨复彩色黑白多功体投影仪摄像相头视频音响话筒平板键鼠硬盘交换由线无
    网防火墙核终端储源稳压不断空调柜挂立冰箱洗衣饮水热净风扇灯微波炉消毒碎纸装考钞桌椅凳床沙茶几屉铁皮钢木
    玻璃货具议子天分析镜温湿度干燥离泵压缩缝焊切割钻铣磨冲叉汽轿轮货吊起升降梯池充变配表控自感探红紫超声
    气油液加速高低小长短轻便携专普双全半精密字模拟频谱示钳锁架梳灭监录播幕布牌`,
  brands: "想戴尔惠普苹果硕米星索尼松佳兄弟爱格力的尔信锐捷浪潮曙威得震旦",
  surnames: `王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖董袁潘于蒋蔡余杜叶魏吕丁沈姚卢姜崔钟
    谭陆汪范石廖贾夏韦付方邹孟熊秦邱尹薛闫段侯龙史陶黎贺毛郝龚邵钱严戴莫孔向汤常`,
  givenNames: `伟芳娜敏静丽强磊洋勇艳杰娟涛明秀英霞刚桂玲红军辉鹏飞宇浩凯俊峰波斌晓婷雪琳颖慧倩燕萍兰梅玉云春志
    永忠良晨欣怡佳雨思涵轩豪鸿旭阳亮健帅洁莉丹雅琴凤蓉薇瑶璐彬毅航翔庆祥荣清泽然`,
};

/** @param {string} text */
const codesOf = (text) => [...text].map((character) => character.codePointAt(0) ?? 0);

/** The characters of a two-byte encoding, in its order. @param {string} encoding @param {number} first @param {number} last */
function charactersOf(encoding, first, last) {
  const lowestSecondByte = encoding === "big5" ? 0x40 : 0xa1;
  const decoder = new TextDecoder(encoding);
  const codes = [];
  for (let pair = first; pair <= last; pair++) {
    const bytes = Uint8Array.of(pair >> 8, pair & 0xff);
    if ((pair & 0xff) >= lowestSecondByte) codes.push(...codesOf(decoder.decode(bytes)));
  }
  return codes;
}

/** Letters, digits and punctuation are never in a slice. The hinter measures many of them too. @param {number} code */
export function isLetterOrPunctuation(code) {
  const isChinesePunctuation = (code >= 0x3000 && code < 0x3040) || (code >= 0xfb00 && code < 0xff61);
  return code < 0x2190 || isChinesePunctuation;
}

/** These are in a face's first file. */
export const FIRST_CHARACTERS = codesOf(MEASURED + Object.values(EVERYDAY).join(""));

/** From common to rare. The last tier takes all that is left. @type {{ codes?: number[], glyphsPerSlice: number }[]} */
export const TIERS = [
  // The symbols and kana of GB 2312.
  { codes: charactersOf("gbk", 0xa1a1, 0xa9fe), glyphsPerSlice: 250 },
  // The two levels of GB 2312: common simplified characters, and less common ones.
  { codes: charactersOf("gbk", 0xb0a1, 0xd7f9), glyphsPerSlice: 120 },
  { codes: charactersOf("gbk", 0xd8a1, 0xf7fe), glyphsPerSlice: 150 },
  // The first level of Big5: common traditional characters.
  { codes: charactersOf("big5", 0xa440, 0xc67e), glyphsPerSlice: 400 },
  { glyphsPerSlice: 1000 },
];
