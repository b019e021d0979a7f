import { expect, test } from "vitest";
import { DepartmentTree } from "../../web/server/platform/scope/department-tree.ts";

test("a department's label has as much of its path as tells it from its namesakes", () => {
  const labels = {
    无锡工厂: "无锡工厂",
    "无锡工厂/研发一部": "无锡工厂/研发一部",
    "无锡工厂/研发一部/一组": "无锡工厂/研发一部/一组",
    "无锡工厂/食堂": "食堂",
    "无锡工厂/食堂/一组": "食堂/一组",
    "无锡工厂/IT": "无锡工厂/IT",
    华东: "华东",
    "华东/苏州工厂": "苏州工厂",
    "华东/苏州工厂/研发一部": "苏州工厂/研发一部",
    "华东/苏州工厂/研发一部/一组": "苏州工厂/研发一部/一组",
    ｉｔ: "ｉｔ",
  };
  const paths = Object.keys(labels);
  const tree = new DepartmentTree(
    paths.map((path, index) => {
      const names = path.split("/");
      const parent = paths.indexOf(names.slice(0, -1).join("/"));
      return { id: index + 1, name: names.at(-1), parentId: parent < 0 ? null : parent + 1 };
    }),
  );
  expect(paths.map((_, index) => tree.label(index + 1))).toEqual(Object.values(labels));
  expect([tree.label(null), tree.label(99)]).toEqual(["", ""]);
});
