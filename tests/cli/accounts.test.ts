import { expect, onTestFinished, test } from "vitest";
import { currentLogin, login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { apiClient } from "../support/client.ts";
import { tagstock } from "../support/command.ts";
import { startTestServer } from "../support/server.ts";

test("create-company and reset-password work beside a running server, and name what is wrong", async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const run = (command, email, password, ...more) =>
    tagstock([command, "--data-dir", server.settings.dataDir, "--email", email, "--password", password, ...more]);
  const create = (email, password = "first password") =>
    run("create-company", email, password, "--name", "青禾", "--time-zone", "Asia/Shanghai");
  const logIn = (typed) => server.nobody.send(login, { email: "boss@example.com", password: wirePassword(typed) });

  expect((await create(" Boss@Example.com ")).code).toBe(0);
  const boss = apiClient(server.url, (await logIn("first password")).resultInfo.token);
  const refusals = {
    "already been registered": create("boss@example.com"),
    "Invalid email format": create("boss"),
    "Please enter password": create("other@example.com", " "),
    "at least 8 characters": create("other@example.com", " 青禾7seas "),
    "too common": create("other@example.com", "password123"),
    "A password needs": run("reset-password", "boss@example.com", "x7#kq2m"),
    "no time zone “Beijing”": run(
      "create-company",
      "other@example.com",
      "first password",
      "--name",
      "N",
      "--time-zone",
      "Beijing",
    ),
    "no account nobody@example.com": run("reset-password", "nobody@example.com", "second password"),
    "no database in": run(
      "reset-password",
      "boss@example.com",
      "second password",
      "--data-dir",
      `${server.settings.dataDir}/typo`,
    ),
  };
  for (const [message, result] of Object.entries(refusals)) {
    expect(await result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  }

  expect((await run("reset-password", "boss@example.com", "second password")).code).toBe(0);
  expect((await boss.send(currentLogin)).statusCode).toBe(19);
  expect((await logIn("second password")).resultInfo).toMatchObject({
    CompanyName: "青禾",
    settings: { timeZone: "Asia/Shanghai" },
  });
});
