// Lines of things, places and surnames with several hundred different characters; the made-up assets have about 130.
const THINGS = `空调 冰箱 微波炉 饮水机 扫描仪 复印机 传真机 保险柜 货架 沙发 茶几 白板 摄像头 路由器 防火墙 磁盘阵列 不间断电源
  发电机 变压器 配电箱 水泵 锅炉 电梯 压缩机 焊接机 数控车床 铣床 磨床 注塑机 起重机 输送带 包装机 搅拌机 离心机 显微镜 光谱仪
  万用表 游标卡尺 灭菌器 培养箱 呼吸机 监护仪 轮椅 病床 课桌 讲台 钢琴 音响 麦克风 照相机 无人机 轿车 卡车 救护车 洗衣机 吸尘器
  消毒柜 烤箱 跑步机 篮球架 考勤机 门禁系统 点钞机 收银台 对讲机 平板电脑 绘图仪 净化器 加湿器 冷却塔`;
const PLACES = `总经理室 前台大厅 档案室 阅览室 实验楼 第二车间 原料仓库 成品库房 地下停车场 员工宿舍 食堂后厨 培训教室 门诊药房
  手术室 体育馆 展览厅 值班室 东侧走廊 南区厂房 西配楼 北京分公司 上海办事处 广州门店 深圳工厂 成都基地 武汉中心 杭州园区 法务部
  审计处 采购科 客户服务部 安全环保部 技术支持组 后勤保障处 工会 董事会`;
const STATES = "在用 闲置 借出 维修 报废 待验收 已盘点 租赁 捐赠 调拨 封存 自购 全新";
const SURNAMES =
  "张刘黄徐胡高林罗梁宋唐邓曹彭曾肖田董袁潘于蔡余杜叶程苏魏吕丁任姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊";

/** @param {string} words @param {number} at */
const nth = (words, at) => {
  const all = words.split(/\s+/);
  return all[at % all.length];
};

/** @param {number} count @returns {string[]} */
export const variedLines = (count) =>
  Array.from(
    { length: count },
    (_, at) =>
      `${nth(THINGS, at)} ${nth(THINGS, 7 * at + 60)} ${nth(STATES, at)} ${nth(PLACES, at)} ${SURNAMES[at % SURNAMES.length]}经理`,
  );
