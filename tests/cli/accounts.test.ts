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
  const create = (email, password = "first") => run("create-company", email, password, "--name", "青禾");
  const logIn = (typed) => server.nobody.send(login, { email: "boss@example.com", password: wirePassword(typed) });

  expect((await create(" Boss@Example.com ")).code).toBe(0);
  const boss = apiClient(server.url, (await logIn("first")).resultInfo.token);
  const refusals = {
    "already been registered": create("boss@example.com"),
    "Invalid email format": create("boss"),
    "Please enter password": create("other@example.com", " "),
    "no account nobody@example.com": run("reset-password", "nobody@example.com", "second"),
    "no database in": run(
      "reset-password",
      "boss@example.com",
      "second",
      "--data-dir",
      `${server.settings.dataDir}/typo`,
    ),
  };
  for (const [message, result] of Object.entries(refusals)) {
    expect(await result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  }

  expect((await run("reset-password", "boss@example.com", "second")).code).toBe(0);
  expect((await boss.send(currentLogin)).statusCode).toBe(19);
  expect((await logIn("second")).resultInfo.CompanyName).toBe("青禾");
});
