import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { currentLogin } from "../../web/common/accounts/login.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { undoImport } from "../../web/common/import/api.ts";
import { myProfile } from "../../web/common/my/assets.ts";
import { saveStaff } from "../../web/common/organization/staff.ts";
import * as api from "../../web/common/sign-in/api.ts";
import { LDAP_PRESETS } from "../../web/common/sign-in/providers.ts";
import { checkDirectories } from "../../web/server/features/sign-in/hourly-leavers.ts";
import { authorityFor, issueCertificate } from "../../web/server/platform/https/authority.ts";
import { apiClient } from "../support/client.ts";
import { onBothDatabases } from "../support/databases.ts";
import { passwordOf, startSlapd } from "../support/slapd.ts";
import { withTwoFactor } from "../support/two-factor.ts";

const MOST_ENTRIES = 520;
let slapd = null;
let authority = null;
beforeAll(async () => {
  const dir = mkdtempSync(join(tmpdir(), "tagstock-authority-"));
  authority = await authorityFor(dir, [], () => {});
  rmSync(dir, { recursive: true });
  // For the name alone, so that the address does not match it.
  slapd = await startSlapd({ identity: await issueCertificate(authority, ["localhost"]), mostEntries: MOST_ENTRIES });
});
afterAll(() => slapd?.stop());

/** Each person as "name | job number | department | manager | left". */
async function staffOf({ scope }) {
  const people = await scope.select("staff").selectAll().execute();
  const tree = await scope.departmentTree();
  const line = ({ name, jobNumber, departmentId, managerId, hasLeft }) => {
    const manager = people.find(({ id }) => id === managerId)?.name;
    return [name, jobNumber, tree.path(departmentId).join("/"), manager, hasLeft && "left"].filter(Boolean).join(" | ");
  };
  return people.map(line).sort();
}

onBothDatabases(
  "LDAP",
  (server) => {
    async function newCompany() {
      const admin = await server.newCompany();
      await admin.call(updateCompany, { settings: { myAssets: true } });
      const branch = await slapd.newBranch();
      return {
        admin,
        branch,
        connect: (more) => admin.send(api.saveLdap, { ...branch.settings, ...more }).then(({ error }) => error),
        async sync(answers) {
          const preview = await admin.call(api.previewSync, { answers });
          return { ...preview, record: await admin.call(api.startSync, { answers, seen: preview.seen }) };
        },
        /** The id of the sub-user or the name of the employee who gets in, or else the refusal. */
        async who(name, password = passwordOf(name)) {
          const company = (await admin.call(api.readSignIn)).code;
          const { error, resultInfo } = await server.nobody.send(api.signInByDirectory, { company, name, password });
          if (error || resultInfo.challenge) return error ?? "second step";
          if (resultInfo.login) return (await apiClient(server.url, resultInfo.login.token).call(currentLogin)).LoginID;
          return (await apiClient(server.url, resultInfo.linkToken).call(myProfile)).name;
        },
      };
    }

    test("a sync shows what it will do, follows people by their id, closes leavers and can be undone", async () => {
      const { admin, branch, connect, sync, who } = await newCompany();
      const clerk = await admin.addSubUser({ staffId: await admin.addStaff("王芳", null, { jobNumber: "007" }) });
      await admin.addStaff("李娜", await admin.addDepartment("仓库"));
      await admin.addStaff("老赵", null, { jobNumber: "001" });
      await admin.addStaff("门卫");
      await branch.addUnit("ou=总部", "总部");
      const place = "ou=R&D\\, 北京,ou=总部";
      await branch.addUnit(place, "R&D, 北京");
      await branch.add("wang", "王芳", { place: "ou=总部", employeeNumber: "007" });
      await branch.add("li", "李娜", { place, manager: branch.dnOf("wang").toUpperCase() });
      await branch.add("zhang", "张伟", { place, employeeNumber: "010", manager: branch.dnOf("li") });
      await branch.add("zhao", "老赵", { employeeNumber: "001", userAccountControl: "514" });
      await branch.add("gone", "早已离职的人", { employeeNumber: "002", userAccountControl: "514" });
      await branch.add("bad", "钱七", { mobile: "ask at the desk" });
      expect(await connect()).toBeUndefined();
      expect(await who("wang")).toBe("noProvenEmail");

      const before = await staffOf(admin);
      const asking = await admin.call(api.previewSync);
      expect(asking.questions.map(({ kind }) => kind)).toContain("namesake");
      expect(await staffOf(admin)).toEqual(before);
      const first = await sync({ namesake: "same" });
      expect(first).toMatchObject({ created: 1, updated: 3, refused: 1, leavers: ["老赵 (001)"], newLinks: 4 });
      expect(first.newLogins).toEqual([{ login: "wang", subUser: clerk.email }]);
      expect(first.errors.map(({ kind, row }) => [kind, first.names[row - 2]])).toEqual([["badPhone", "钱七"]]);
      const synced = [
        "张伟 | 010 | 总部/R&D, 北京 | 李娜",
        "李娜 | 总部/R&D, 北京 | 王芳",
        "王芳 | 007 | 总部",
        "老赵 | 001 | left",
        "门卫",
      ];
      expect(await staffOf(admin)).toEqual(synced);
      expect(await admin.call(api.previewSync)).toMatchObject({ created: 0, updated: 0, newLinks: 0, questions: [] });
      expect([await who("wang"), await who("li")]).toEqual([clerk.id, "李娜"]);

      // One is renamed, one is deleted, and one's account is made anew.
      await branch.change("li", { displayName: "李丽娜" });
      const stale = await admin.call(api.previewSync);
      await branch.remove("wang");
      await branch.remove("zhang");
      await branch.add("zhang2", "张伟", { place, employeeNumber: "010" });
      expect((await admin.send(api.startSync, { seen: stale.seen })).error).toBe("directoryChanged");
      const second = await sync();
      expect(second).toMatchObject({ leavers: ["王芳 (007, 总部)"], staff: { closedLogins: ["王芳"] }, questions: [] });
      expect(await staffOf(admin)).toEqual([
        "张伟 | 010 | 总部/R&D, 北京 | 李丽娜",
        "李丽娜 | 总部/R&D, 北京",
        "王芳 | 007 | 总部 | left",
        ...synced.slice(3),
      ]);
      expect((await clerk.send(currentLogin)).http).toBe(401);
      expect(await who("zhang2")).toBe("张伟");

      await admin.call(undoImport, { recordID: second.record.recordID });
      await server.whenIdle();
      expect(await staffOf(admin)).toEqual(synced);
      expect([await who("zhang2"), await who("li")]).toEqual(["noProvenEmail", "李娜"]);

      // Whoever a clerk has marked as left stays so, while IT has yet to disable the account.
      const { id } = await admin.scope.select("staff").select("id").where("name", "=", "李娜").executeTakeFirst();
      await admin.call(saveStaff, { id, staffName: "李娜", hasLeft: true });
      expect((await sync()).stayLeft).toEqual([expect.stringContaining("李娜")]);
      expect(await who("li")).toBe("personHasLeft");
    });

    test("a sync also closes those whom no sync has linked, and sub-users without a staff member", async () => {
      const { admin, branch, connect, sync, who } = await newCompany();
      const users = {};
      for (const login of ["deleted", "disabled", "synced", "stays", "outsider"])
        users[login] = await admin.addSubUser();
      await admin.addStaff("周敏", null, { email: "zhou@example.com" });
      await branch.add("synced", "吴刚", { mail: users.synced.email });
      await branch.add("stays", "郑洁", { mail: users.stays.email });
      await connect();
      expect((await sync()).closedSubUsers).toEqual([]);

      await branch.add("zhou", "周敏", { mail: "zhou@example.com" });
      await branch.add("deleted", "孙强", { mail: users.deleted.email });
      await branch.add("disabled", "冯雪", { mail: users.disabled.email, userAccountControl: "514" });
      expect([await who("zhou"), await who("deleted")]).toEqual(["周敏", users.deleted.id]);
      for (const login of ["zhou", "deleted", "synced"]) await branch.remove(login);
      const { leavers, closedSubUsers } = await sync();
      expect(leavers.sort()).toEqual(["吴刚", "周敏"]);
      expect(closedSubUsers).toEqual([users.deleted.email, users.disabled.email, users.synced.email]);
      const statuses = Object.values(users).map(async (user) => (await user.send(currentLogin)).http);
      expect(await Promise.all(statuses)).toEqual([401, 401, 401, 200, 200]);
      expect(await admin.call(api.previewSync)).toMatchObject({ leavers: [], closedSubUsers: [] });
    });

    test("each hour leavers are closed, unless there are so many that the admin must look", async () => {
      const { admin, branch, connect, sync } = await newCompany();
      const clerk = await admin.addSubUser({ staffId: await admin.addStaff("王芳", null, { jobNumber: "007" }) });
      await branch.add("wang", "王芳", { employeeNumber: "007" });
      await branch.add("li", "李娜");
      const many = Array.from({ length: 11 }, (_, number) => `u${number}`);
      for (const login of many) await branch.add(login, login);
      await connect();
      await sync();
      async function leaversAnHourLater() {
        await admin.scope.write((tx) => tx.update("signIns").set({ checkedAt: 1 }).execute());
        await Promise.all([checkDirectories(server), checkDirectories(server)]);
        await server.whenIdle();
        return (await staffOf(admin)).filter((line) => /left|新人|丽/.test(line));
      }

      await branch.change("wang", { userAccountControl: "514" });
      await branch.change("li", { displayName: "李丽娜" });
      await branch.add("new", "新人");
      expect(await leaversAnHourLater()).toEqual(["王芳 | 007 | left"]);
      expect((await clerk.send(currentLogin)).http).toBe(401);

      for (const login of many) await branch.remove(login);
      await leaversAnHourLater();
      expect(await leaversAnHourLater()).toHaveLength(1);
      expect((await admin.call(api.readSignIn)).leaversProblem.en).toContain("11 people");
      const told = await admin.scope.select("messages").select("topic").orderBy("id").execute();
      expect(told).toEqual([{ topic: "signIn.leavers" }, { topic: "signIn.problem" }]);

      await connect({ closesLeavers: false });
      await leaversAnHourLater();
      expect((await admin.call(api.readSignIn)).leaversProblem).toBeNull();
    });

    test("only the right password of an active account gets in, and only into its own company", async () => {
      const { admin, branch, connect, who } = await newCompany();
      const clerk = await admin.addSubUser();
      await branch.add("ann", "Ann", { mail: clerk.email });
      await branch.add("off", "Off", { mail: "off@example.com", userAccountControl: "514" });
      await branch.add("over", "Over", { mail: "over@example.com", accountExpires: "132000000000000000" });
      await connect();
      const right = passwordOf("ann");
      // An address that someone has copied into their own entry opens nothing.
      await branch.add("copy", "Copy", { mail: clerk.email.toUpperCase() });
      expect(await who("copy")).toBe("noProvenEmail");
      await branch.remove("copy");
      for (const name of ["ann", "EXAMPLE\\ANN", clerk.email]) expect(await who(name, right)).toBe(clerk.id);
      for (const name of ["*", "an*", "ann)(uid=*", "nobody"])
        expect(await who(name, right)).toBe("wrongDirectoryPassword");
      expect(await who("ann", "")).toBe("passwordEmpty");
      expect([await who("off"), await who("over")]).toEqual(Array(2).fill("wrongDirectoryPassword"));

      const other = await newCompany();
      await other.connect({ baseDn: branch.baseDn });
      expect(await other.who("ann")).toBe("notOnStaff");

      await withTwoFactor(server, clerk);
      expect(await who("ann")).toBe("second step");
      for (let tries = 0; tries < 10; tries++) {
        expect(await who(tries % 2 ? "Ann" : clerk.email, right.trim())).toBe("wrongDirectoryPassword");
      }
      expect(await who("ann")).toBe("tooOften");
    });

    // The rest does not depend on the database.
    if (server.dialect !== "sqlite") return;

    test("settings are saved only if they work, and a certificate must bear the directory's name", async () => {
      const { admin, branch, connect, who } = await newCompany();
      expect(await connect()).toBe("directoryEmpty");
      await branch.add("ann", "Ann", { mail: (await admin.addSubUser()).email });
      expect(await connect({ secret: "wrong" })).toBe("wrongServiceAccount");
      expect(await connect({ baseDn: `ou=none,${branch.baseDn}` })).toBe("noSuchBase");
      expect(await connect({ filter: "(uid=" })).toBe("directoryFailed");
      expect(await connect({ attributes: LDAP_PRESETS.activeDirectory.attributes })).toBe("attributeMissing");
      expect(await connect({ url: "http://127.0.0.1" })).toBe("badDirectoryAddress");
      expect((await admin.call(api.readSignIn)).ldap).toBeNull();

      const certificate = authority.cert;
      for (const address of [slapd.url, slapd.secureUrl]) {
        const url = address.replace("127.0.0.1", "localhost");
        expect(await connect({ url, startTls: true })).toBe("directoryUntrusted");
        expect(await connect({ url: address, startTls: true, certificate })).toBe("directoryUntrusted");
        expect(await connect({ url, startTls: true, certificate })).toBeUndefined();
        expect(await who("ann")).toBeTypeOf("number");
      }
      expect(await connect({ secret: undefined })).toBe("secretNeeded");
    });

    test("Active Directory's attributes, in pages; a list that breaks off closes nobody", async () => {
      const { admin, branch, connect, sync, who } = await newCompany();
      const add = (number) =>
        branch.add(`u${number}`, `Person ${number}`, {
          objectGUID: Buffer.from([0xff, 0x2a, 0, 0x28, number >> 8, number & 255, ...Array(10).fill(0x80)]),
          sAMAccountName: `p${number}`,
          userAccountControl: "512",
          accountExpires: "9223372036854775807",
          ou: `总部/第${number % 3}组`,
        });
      await Promise.all(Array.from({ length: 510 }, (_, number) => add(number)));
      const attributes = { ...LDAP_PRESETS.activeDirectory.attributes, department: "ou" };
      expect(await connect({ attributes, departmentsFrom: "attribute" })).toBeUndefined();
      expect(await sync()).toMatchObject({ created: 510, additions: { departments: { count: 4 } } });
      expect(await who("p300", passwordOf("u300"))).toBe("Person 300");
      await branch.remove("u1");
      await branch.change("u2", { userAccountControl: "514" });
      const { leavers, seen } = await admin.call(api.previewSync);
      expect(leavers.sort()).toEqual(["Person 1 (总部/第1组)", "Person 2 (总部/第2组)"]);

      await Promise.all(Array.from({ length: 20 }, (_, number) => add(MOST_ENTRIES + number)));
      expect((await admin.send(api.startSync, { seen })).error).toBe("directoryFailed");
      expect((await staffOf(admin)).filter((line) => line.endsWith("left"))).toEqual([]);
    });

    test("a directory whose answer is damaged is refused, and the server goes on", async () => {
      const { admin, connect } = await newCompany();
      // A list of referrals that claims more bytes than it has, on which the library never ends.
      const damaged = Buffer.from("300702010273100405", "hex");
      const listener = createServer((socket) => socket.on("error", () => {}).on("data", () => socket.write(damaged)));
      await once(listener.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => void listener.close());
      expect(await connect({ url: `ldap://127.0.0.1:${listener.address().port}` })).toBe("directoryFailed");
      await admin.call(currentLogin);
    });
  },
  { allowInternal: "127.0.0.1,localhost" },
);
