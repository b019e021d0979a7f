import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isInRange } from "../../web/common/assets/search/keys.ts";
import { keysBetween, valueKey } from "../../web/common/assets/search/value-key.ts";
import { compareKeys, compareText, personKey, sortedByText, textKey } from "../../web/common/text/order.ts";
import { hasInitials, initialsAt } from "../../web/common/text/pinyin.ts";
import { POLYPHONES } from "../../web/common/text/polyphones.ts";
import { nameMatcher, searchForm } from "../../web/common/text/words.ts";

function expectOrder(list, toKey) {
  const texts = list.split(" ");
  expect(sortedByText(texts.toReversed(), (text) => text, toKey)).toEqual(texts);
}

test("numbers sort by their value, letters without case or accents, and Chinese by pinyin", () => {
  expectOrder("2 10 1007 999999999 1000000000 a2 A10 ａ11 a012b É f");
  expectOrder("ZC-9 zc-10 ZC-10-2 ZC-10-11 ZC2");
  expectOrder("2号楼 10号楼 B座 北京 长沙 成都 重庆 上海 西安 厦门 郑州 重型车间");
  expectOrder("阿依古丽 陈静 丁一 李娜 仇英 单田芳 王芳 解缙 尉迟恭 曾国藩 查良镛 张伟", personKey);
  fc.assert(
    fc.property(fc.bigInt({ min: 0n, max: 10n ** 30n }), fc.bigInt({ min: 0n, max: 10n ** 30n }), (a, b) => {
      expect(compareText(`A${a}x`, `a00${b}X`)).toBe(Math.sign(Number(a - b)));
    }),
    { seed: 18 },
  );
});

test("the commonest surnames sort as ICU sorts them", () => {
  const surnames = [
    ..."王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚钟姜崔谭陆范汪廖",
  ];
  expect(sortedByText(surnames, (name) => name, personKey)).toEqual(surnames.toSorted(new Intl.Collator("zh").compare));
});

test("JavaScript orders keys as a database orders their bytes", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a9\n张𠀀\uffee\ue000", "\ud840") });
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect(compareText(a, b)).toBe(Buffer.compare(Buffer.from(textKey(a)), Buffer.from(textKey(b))));
    }),
    { seed: 18 },
  );
});

test("initials take every reading of a character", () => {
  const found = { 曾小贤: "zxx cx", 单田芳: "stf", 尉迟恭: "ycg", 重庆分行: "cqfh", a4打印机: "a4dy yj" };
  for (const [name, words] of Object.entries(found))
    for (const word of words.split(" ")) expect(hasInitials(name, word), word).toBe(true);
  expect(["wz", "zww", "zv"].filter((word) => hasInitials("张伟", word))).toEqual([]);
  for (const line of POLYPHONES.trim().split("\n")) expect(initialsAt(line, 0), line).toContain(line[2]);
});

test("a Chinese name is found with or without the spaces that pad it", () => {
  const names = ["李娜", "李 娜", "李\u3000娜", "李小娜", "Li Na"].map(searchForm);
  for (const word of ["李娜", "李 娜", "ln"]) expect(names.filter(nameMatcher(word))).toEqual(names.slice(0, 3));
});

test("a parameter sorts and ranges as the number or date that it stands for", () => {
  expectOrder("-10 -1.55 -1.5 0 0.25 0.3 2 10 1,200.5 2020/1/31 2020-02-01 2020年10月1日 8GB 16GB 无", valueKey);
  const within = (from, to) =>
    ["5", "50", "2020-1-31", "2020-01-31 09:00", "2020-02-01", "无"].filter((value) =>
      isInRange(valueKey(value), keysBetween(from, to)),
    );
  expect(within("10")).toEqual(["50"]);
  expect(within(undefined, "2020-01-31")).toEqual(["2020-1-31", "2020-01-31 09:00"]);
  fc.assert(
    fc.property(fc.integer(), fc.integer(), (a, b) => {
      expect(compareKeys(valueKey(String(a / 1000)), valueKey((b / 1000).toFixed(4)))).toBe(Math.sign(a - b));
    }),
    { seed: 18 },
  );
});

// If this fails, stored keys are no longer what the code would make: add a migration that builds them again.
test("the key and the initials of every character are those that are stored", () => {
  const hash = createHash("sha256");
  for (let code = 0; code < 0x10000; code++) {
    const character = String.fromCharCode(code);
    hash.update(textKey(character) + personKey(character) + initialsAt(character, 0));
  }
  expect(hash.update(POLYPHONES).digest("hex").slice(0, 16)).toBe("4b39177d1e0de7b0");
});
