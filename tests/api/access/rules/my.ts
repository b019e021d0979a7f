import { myAssets, myProfile } from "../../../../web/common/my/assets.ts";
import { ANYONE, rule } from "../rule.ts";

const needs = "employee";

export const rules = [
  rule(myProfile, { needs, ...ANYONE }),
  rule(myAssets, { needs, ...ANYONE, input: ({ handToEmployee }) => handToEmployee().then(() => ({})) }),
];
