// Who may open a request: the admin, those whom it concerns or has been before, and those whom it waits for.
import { apiErrors } from "../../../common/api/errors.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { Approvers, idsOfActor } from "./approvers.ts";
import { findRequest, type Request } from "./stored.ts";

export function addReaders(tx: WriteScope, requestId: number, ids: readonly (number | null)[]): Promise<void> {
  const rows = [...new Set(ids)].flatMap((readerId) => (readerId === null ? [] : { readerId, requestId }));
  return tx.insert("requestReaders", rows, "on conflict do nothing");
}

export function requestsConcerningCaller(scope: Scope): Query<"requests"> {
  const own = scope.select("requestReaders").select("requestId").where("readerId", "in", idsOfActor(scope.actor));
  return scope.select("requests").where("id", "in", own);
}

export async function isReader(scope: Scope, { id }: Request): Promise<boolean> {
  if (scope.actor.isAdmin) return true;
  return (await requestsConcerningCaller(scope).select("id").where("id", "=", id).executeTakeFirst()) !== undefined;
}

export async function requireRequest(scope: Scope, id: number): Promise<{ request: Request; approvers: Approvers }> {
  const request = await findRequest(scope, id);
  const approvers = await Approvers.read(scope, [request]);
  if (!approvers.waitsFor(request, scope.actor) && !(await isReader(scope, request))) throw apiErrors.notFound();
  return { request, approvers };
}
