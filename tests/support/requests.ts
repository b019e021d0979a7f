import { ALL_PERMISSIONS } from "../../web/common/api/permissions.ts";
import { decideRequest, makeRequest } from "../../web/common/requests/api.ts";
import { saveRules } from "../../web/common/requests/rules.ts";

/** Li reports to Wang, and both come by their links. The clerk may do everything; two users have the role `finance`. */
export async function officeOf(server) {
  const admin = await server.newCompany();
  const department = await admin.addDepartment("研发部");
  const person = async (name, more) => admin.addEmployee(await admin.addStaff(name, department, more));
  const wang = await person("王芳");
  const li = await person("李明", { managerId: wang.staffId });
  const zhao = await person("赵磊", { managerId: wang.staffId });
  const clerk = await admin.addSubUser({ permissions: ALL_PERMISSIONS });
  const accountants = [await admin.addSubUser({ permissions: [109] }), await admin.addSubUser()];
  const users = admin.scope.select("users").select("roleId");
  const { roleId } = await users.where("id", "=", accountants[0].id).executeTakeFirstOrThrow();
  await admin.scope.write((tx) => tx.update("users").set({ roleId }).where("id", "=", accountants[1].id).execute());
  let count = 0;
  return {
    admin,
    department,
    wang,
    li,
    zhao,
    clerk,
    accountants,
    finance: { by: "role", id: roleId },
    setRules: (rules) => admin.call(saveRules, { rules }),
    /** Put in place past the rules: `admin.scope` is from before there were any. */
    async newAsset(more) {
      const asset = { code: `A${++count}`, name: "笔记本电脑", departmentId: department, priceFen: 100_000, ...more };
      return (await admin.addAssets([asset]))[0].id;
    },
    assetOf: (id) => admin.scope.assets("both").selectAll().where("id", "=", id).executeTakeFirstOrThrow(),
    topicsOf: async ({ id, staffId }) => {
      const own = admin.scope.select("messages").where(staffId ? "staffId" : "userId", "=", staffId ?? id);
      return (await own.select("topic").orderBy("id").execute()).map(({ topic }) => topic);
    },
  };
}

export const ask = (user, kind, assetId, more) => user.call(makeRequest, { kind, assetIds: [assetId], ...more });
export const approve = (user, { id }, more) => user.call(decideRequest, { id, approve: true, ...more });
