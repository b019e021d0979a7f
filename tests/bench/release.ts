// A built checkout of another release, to measure in the same run. Only its command and its HTTP API are used.
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { apiClient } from "../support/client.ts";
import { serveProcess } from "../support/command.ts";
import { freePort } from "../support/ports.ts";
import { PASSWORD } from "../support/server.ts";
import { newStorage } from "../support/storage.ts";

/** Its `call` does not check an answer, since the schemas here are of this release. */
export function uncheckedClient(url, token) {
  const { send } = apiClient(url, token);
  async function call(endpoint, input) {
    const { http, message, resultInfo } = await send(endpoint, input);
    if (http !== 200) throw new Error(`${endpoint.method} ${endpoint.path}: ${http} ${message}`);
    return resultInfo;
  }
  return { token, send, call };
}

/**
 * Starts the server of the checkout in `folder`, with a company for each of `registers`, which are CSV texts.
 * `admins` are those companies' admins, logged in.
 */
export async function startRelease(folder, registers, { dialect = "sqlite", port = 0, pluginAddress } = {}) {
  const script = resolve(folder, "scripts/tagstock.mjs");
  const storage = await newStorage(dialect);
  const run = (...args) => promisify(execFile)(process.execPath, [script, ...args, ...storage.flags]);
  let server = null;
  async function close() {
    await server?.stop();
    await storage.remove();
  }

  async function addCompany(register, email) {
    const file = join(storage.settings.dataDir, "register.csv");
    await writeFile(file, register);
    await run("create-company", "--name", "青禾科技", "--email", email, "--password", PASSWORD);
    const { stdout } = await run("import", file, "--account", email);
    if (!stdout.includes(" 0 skipped, 0 refused")) throw new Error(`The release left rows out. ${stdout}`);
  }

  async function logIn(email) {
    const { token } = await uncheckedClient(server.url).call(login, { email, password: wirePassword(PASSWORD) });
    return uncheckedClient(server.url, token);
  }

  try {
    const emails = registers.map((_, index) => `admin${index + 1}@example.com`);
    for (const [index, register] of registers.entries()) await addCompany(register, emails[index]);
    const env = {
      TAGSTOCK_PLUGIN_ADDRESS: pluginAddress ?? `http://127.0.0.1:${await freePort()}`,
      TAGSTOCK_VENDOR_PLUGIN_ADDRESSES: "",
    };
    server = await serveProcess([...storage.flags, "--port", String(port)], {
      command: [process.execPath, script],
      env,
    });
    return { url: server.url, pid: server.pid, admins: await Promise.all(emails.map(logIn)), close };
  } catch (error) {
    await close();
    throw error;
  }
}
