import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Attribute, Change, Client } from "ldapts";
import { ensureSlapd } from "../../scripts/lib/test-tools.mjs";
import { LDAP_PRESETS } from "../../web/common/sign-in/providers.ts";
import { freePort } from "./ports.ts";

const SUFFIX = "dc=example,dc=com";
const ROOT = { dn: `cn=root,${SUFFIX}`, password: "root password" };
export const READER = { dn: `cn=reader,${SUFFIX}`, password: "the reader's 密码" };
export const passwordOf = (login) => ` ${login}'s 口令 `;

/** A few of Active Directory's attributes, under their own numbers. */
const LIKE_ACTIVE_DIRECTORY = `
attributetype ( 1.2.840.113556.1.4.2 NAME 'objectGUID' EQUALITY octetStringMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.40 )
attributetype ( 1.2.840.113556.1.4.8 NAME 'userAccountControl' SYNTAX 1.3.6.1.4.1.1466.115.121.1.27 )
attributetype ( 1.2.840.113556.1.4.159 NAME 'accountExpires' SYNTAX 1.3.6.1.4.1.1466.115.121.1.27 )
attributetype ( 1.2.840.113556.1.4.221 NAME 'sAMAccountName' EQUALITY caseIgnoreMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.15 )`;

/** Like Active Directory, it takes a DN with no password as an anonymous bind, and gives long lists only in pages. */
const configuration = (root, dir, hasTls, mostEntries) => `
include ${root}/etc/ldap/schema/core.schema
include ${root}/etc/ldap/schema/cosine.schema
include ${root}/etc/ldap/schema/inetorgperson.schema
${LIKE_ACTIVE_DIRECTORY}
modulepath ${root}/usr/lib/ldap
moduleload back_mdb
allow bind_anon_dn
sizelimit size.soft=500 size.hard=500 size.prtotal=${mostEntries}
${hasTls ? `TLSCertificateFile ${dir}/cert.pem\nTLSCertificateKeyFile ${dir}/key.pem` : ""}
database mdb
dbnosync
maxsize 104857600
directory ${dir}
suffix "${SUFFIX}"
rootdn "${ROOT.dn}"
rootpw "${ROOT.password}"
access to attrs=userPassword by anonymous auth
access to * by users read by anonymous auth
`;

/** A company's own part of the directory. `place` is what stands between a person's RDN and the base. */
function branchOf(client, baseDn, url) {
  const dns = new Map();
  return {
    baseDn,
    settings: { url, startTls: false, bindDn: READER.dn, secret: READER.password, baseDn, ...LDAP_PRESETS.openLdap },
    dnOf: (login) => dns.get(login),
    addUnit: (place, ou) => client.add(`${place},${baseDn}`, { objectClass: "organizationalUnit", ou }),
    async add(login, cn, { place, ...more } = {}) {
      dns.set(login, [`uid=${login}`, place, baseDn].filter(Boolean).join());
      const objectClass = ["inetOrgPerson", "extensibleObject"];
      const values = { objectClass, uid: login, cn, sn: cn, userPassword: passwordOf(login), ...more };
      const attributes = Object.entries(values).map(([type, value]) => new Attribute({ type, values: [value].flat() }));
      await client.add(dns.get(login), attributes);
    },
    change: (login, values) =>
      client.modify(
        dns.get(login),
        Object.entries(values).map(
          ([type, value]) =>
            new Change({ operation: "replace", modification: new Attribute({ type, values: [value] }) }),
        ),
      ),
    remove: (login) => client.del(dns.get(login)),
  };
}

/** OpenLDAP's own server, on loopback. With an `identity` it also offers StartTLS, and ldaps at `secureUrl`. */
export async function startSlapd({ identity, mostEntries = "unlimited" } = {}) {
  const root = ensureSlapd();
  const dir = mkdtempSync(join(tmpdir(), "tagstock-slapd-"));
  writeFileSync(join(dir, "slapd.conf"), configuration(root, dir, identity !== undefined, mostEntries));
  for (const [name, pem] of Object.entries(identity ?? {})) writeFileSync(join(dir, `${name}.pem`), pem);
  const url = `ldap://127.0.0.1:${await freePort()}`;
  const secureUrl = identity && `ldaps://127.0.0.1:${await freePort()}`;
  const libraries = readdirSync(join(root, "usr/lib")).map((name) => join(root, "usr/lib", name));
  const flags = ["-f", join(dir, "slapd.conf"), "-h", [url, secureUrl].filter(Boolean).join(" "), "-d", "none"];
  const child = spawn(join(root, "usr/sbin/slapd"), flags, { env: { LD_LIBRARY_PATH: libraries.join(":") } });
  const exited = once(child, "exit");
  let output = "";
  await new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => {
      output += text;
      if (output.includes("slapd starting")) resolve();
    });
    exited.then(() => reject(new Error(`slapd did not start:\n${output}`)), reject);
  });

  const client = new Client({ url });
  // It says that it is starting a moment before it listens.
  for (let isBound = false; !isBound; ) {
    isBound = await client.bind(ROOT.dn, ROOT.password).then(
      () => true,
      (error) => (error.code === "ECONNREFUSED" && child.exitCode === null ? delay(10, false) : Promise.reject(error)),
    );
  }
  await client.add(SUFFIX, { objectClass: ["dcObject", "organization"], dc: "example", o: "Example" });
  await client.add(READER.dn, { objectClass: "person", cn: "reader", sn: "reader", userPassword: READER.password });
  let branches = 0;
  return {
    url,
    secureUrl,
    async newBranch() {
      const ou = `company${++branches}`;
      await client.add(`ou=${ou},${SUFFIX}`, { objectClass: "organizationalUnit", ou });
      return branchOf(client, `ou=${ou},${SUFFIX}`, url);
    },
    async stop() {
      await client.unbind();
      child.kill("SIGKILL");
      await exited;
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
