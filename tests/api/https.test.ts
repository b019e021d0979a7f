import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { connect, createServer } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { health, httpsAuthority, httpsInfo } from "../../web/common/site/api.ts";
import { authorityFor, issueCertificate } from "../../web/server/platform/https/authority.ts";
import { startTestServer } from "../support/server.ts";
import { newStorage } from "../support/storage.ts";

async function statusOver(port, ca) {
  const [response] = await once(get({ host: "127.0.0.1", port, path: health.path, ca, agent: false }), "response");
  response.resume();
  return response.statusCode;
}

async function newAuthority(names) {
  const { settings, remove } = await newStorage();
  onTestFinished(remove);
  return { dir: settings.dataDir, authority: await authorityFor(settings.dataDir, names, () => {}) };
}

test("serves HTTPS under its own authority while HTTP keeps running", async () => {
  const server = await startTestServer("sqlite", { httpsPort: 0 });
  onTestFinished(server.close);
  const { port, fingerprint } = await server.nobody.call(httpsInfo);
  const authority = new X509Certificate(await server.nobody.call(httpsAuthority));
  expect(authority.fingerprint256).toBe(fingerprint);
  expect(await statusOver(port, authority.toString())).toBe(200);
  await expect(statusOver(port)).rejects.toThrow(/certificate/);
});

test("the authority cannot vouch for another name or address", async () => {
  const { authority } = await newAuthority(["192.168.1.20", "assets.test"]);
  const verdict = async (name) => {
    const server = createServer(await issueCertificate(authority, [name]), (socket) => socket.end());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const socket = connect({
      host: "127.0.0.1",
      port: server.address().port,
      ca: authority.cert,
      checkServerIdentity: () => {},
    });
    const result = await once(socket, "secureConnect").then(
      () => "trusted",
      (error) => error.message,
    );
    socket.destroy();
    server.close();
    return result;
  };
  for (const own of ["assets.test", "192.168.1.20"]) expect(await verdict(own)).toBe("trusted");
  for (const other of ["bank.test", "192.168.1.21"]) expect(await verdict(other)).toMatch(/subtree/);
});

test("keeps its authority until the server has a new address, and then says so", async () => {
  const { dir, authority } = await newAuthority(["192.168.1.20"]);
  const said = [];
  expect(await authorityFor(dir, [], (line) => said.push(line))).toEqual(authority);
  expect((await authorityFor(dir, ["192.168.1.21"], (line) => said.push(line))).cert).not.toBe(authority.cert);
  expect(said).toHaveLength(1);
});

test("takes the operator's certificate, and names what is wrong with one", async () => {
  const { dir, authority } = await newAuthority([]);
  const { cert, key } = await issueCertificate(authority);
  const httpsCert = join(dir, "cert.pem");
  const httpsKey = join(dir, "key.pem");
  writeFileSync(httpsCert, cert);
  writeFileSync(httpsKey, authority.key);
  await expect(startTestServer("sqlite", { httpsPort: 0, httpsCert })).rejects.toThrow("together");
  await expect(startTestServer("sqlite", { httpsPort: 0, httpsCert, httpsKey })).rejects.toThrow("mismatch");
  writeFileSync(httpsKey, key);
  const server = await startTestServer("sqlite", { httpsPort: 0, httpsCert, httpsKey });
  onTestFinished(server.close);
  expect(await statusOver(server.https.port, authority.cert)).toBe(200);
  expect(await server.nobody.send(httpsAuthority)).toMatchObject({ http: 404 });
});
