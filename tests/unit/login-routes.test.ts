import { expect, onTestFinished, test, vi } from "vitest";
import { MAIN_SCREENS, routesFor } from "../../web/common/accounts/routes.ts";

test("the login result's routes are screens, with the same access", async () => {
  vi.stubGlobal("addEventListener", () => {});
  onTestFinished(vi.unstubAllGlobals);
  const features = Object.values(import.meta.glob("../../web/app/*/screens.ts", { import: "screens" }));
  const screens = (await Promise.all(features.map((load) => load()))).flat();
  const plain = screens.filter(({ parameter }) => !parameter);
  expect(Object.fromEntries(plain.map(({ path, access }) => [path, access]))).toMatchObject(MAIN_SCREENS);
  const routes = routesFor({ isAdmin: false, permissions: [102] });
  expect([routes.includes("/asset/info"), routes.includes("/asset/import")]).toEqual([true, false]);
});
