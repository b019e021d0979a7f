// Who decides a step. It is worked out from today's people each time, so no leaver or closed login can strand a request.
import type { Access } from "../../../common/api/permissions.ts";
import { EVENT_RULES } from "../../../common/assets/events.ts";
import { BOOK_EVENT_NEEDS } from "../../../common/books/events.ts";
import { Audience } from "../../platform/messages/audience.ts";
import type { Recipient } from "../../platform/messages/notify.ts";
import type { Actor } from "../../platform/scope/actor.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { goneAmong } from "../assets/checks.ts";
import { type Request, readRequests, type Step } from "./stored.ts";

interface Login {
  readonly id: number;
  readonly staffId: number | null;
  readonly roleId: number | null;
  readonly isAdmin: number;
}

export interface Desk {
  readonly approvers: readonly Recipient[];
  /** Nobody whom the step names can decide it. */
  readonly isWithAdmin: boolean;
}

export const idOf = (person: Recipient): number => ("userId" in person ? person.userId : person.staffId);

/** Users and staff members share one range of ids. A personal link has the staff member's as its user's. */
export function idsOfActor({ userId, staffId }: Actor): number[] {
  return staffId === null || staffId === userId ? [userId] : [userId, staffId];
}

export function isAsker({ askerUserId, askerStaffId }: Request, ids: readonly (number | null)[]): boolean {
  return ids.some((id) => id !== null && (id === askerUserId || id === askerStaffId));
}

/** To get the assets is to have a stake in the request, whoever typed it. */
function hasStake(request: Request, ids: readonly (number | null)[]): boolean {
  return isAsker(request, ids) || (request.recipientId !== null && ids.includes(request.recipientId));
}

async function departmentsOf(scope: Scope, requests: readonly Request[]): Promise<Map<number, (number | null)[]>> {
  const departments = new Map<number, (number | null)[]>(requests.map(({ id }) => [id, []]));
  const rows = await scope
    .select("requestAssets")
    .innerJoin("assets", "assets.id", "requestAssets.assetId")
    .select(["requestId", "assets.departmentId"])
    .distinct()
    .where(scope.among("requestId", [...departments.keys()]))
    .execute();
  for (const { requestId, departmentId } of rows) departments.get(requestId)?.push(departmentId);
  return departments;
}

export class Approvers {
  readonly #allowed = new Map<string, ReadonlySet<number>>();

  private constructor(
    private readonly logins: readonly Login[],
    private readonly audience: Audience,
    private readonly departments: ReadonlyMap<number, readonly (number | null)[]>,
    /** Of the staff members whom these requests name: those who have left or been deleted. */
    readonly gone: ReadonlySet<number>,
    private readonly hasLinks: boolean,
  ) {}

  static async read(scope: Scope, requests: readonly Request[]): Promise<Approvers> {
    const logins = await scope
      .select("users")
      .leftJoin("staff", "staff.id", "users.staffId")
      .select(["users.id", "staffId", "roleId", "isAdmin"])
      .where("enabled", "=", 1)
      .where(({ or, eb }) => or([eb("isAdmin", "=", 1), eb("hasLeft", "is", null), eb("hasLeft", "=", 0)]))
      .orderBy("users.id")
      .execute();
    const named = requests.flatMap(({ steps, askerStaffId, recipientId }) => [
      askerStaffId,
      recipientId,
      ...steps.map(({ by, id }) => (by === "role" ? null : id)),
    ]);
    const audience = await Audience.read(scope);
    const departments = await departmentsOf(scope, requests);
    return new Approvers(logins, audience, departments, await goneAmong(scope, named), scope.actor.settings.myAssets);
  }

  /** By default for the step that the request waits at. It is empty only where the admin asked. */
  deskOf(request: Request, step = request.steps[request.step] as Step): Desk {
    const named = this.#named(request, step);
    if (named.length > 0) return { approvers: named, isWithAdmin: false };
    const admins = this.logins.filter(({ id, staffId, isAdmin }) => isAdmin && !isAsker(request, [id, staffId]));
    return { approvers: admins.map(({ id }) => ({ userId: id })), isWithAdmin: step.by !== "admin" };
  }

  waitsFor(request: Request, actor: Actor): boolean {
    const own = idsOfActor(actor);
    return request.status === "waiting" && this.deskOf(request).approvers.some((each) => own.includes(idOf(each)));
  }

  #named(request: Request, { by, id }: Step): Recipient[] {
    if (by === "admin") return [];
    if (by === "manager" || by === "person") {
      if (id === null || this.gone.has(id) || hasStake(request, [id])) return [];
      const canGetIn = this.hasLinks || this.logins.some(({ staffId }) => staffId === id);
      return canGetIn ? [{ staffId: id }] : [];
    }
    const needs =
      request.kind === "dispose" ? BOOK_EVENT_NEEDS.dispose.map((each) => [each]) : [EVENT_RULES[request.kind].access];
    const departments = this.departments.get(request.id) ?? [];
    const sets = [
      ...departments.map((departmentId) => this.#who("user", departmentId)),
      ...(by === "clerk" ? needs.map((access) => this.#who(access)) : []),
    ];
    return this.logins
      .filter((login) => (by === "clerk" || login.roleId === id) && !hasStake(request, [login.id, login.staffId]))
      .filter((login) => sets.every((set) => set.has(login.id)))
      .map((login) => ({ userId: login.id }));
  }

  #who(access: Access, departmentId?: number | null): ReadonlySet<number> {
    const key = `${access} ${departmentId}`;
    const users = this.#allowed.get(key) ?? new Set(this.audience.who(access, departmentId).map(idOf));
    this.#allowed.set(key, users);
    return users;
  }
}

/** Newest first. */
export function waitingRequests(scope: Scope): Query<"requests"> {
  return scope.select("requests").where("status", "=", "waiting").orderBy("id", "desc");
}

export async function waitingForCaller(scope: Scope): Promise<Request[]> {
  const { actor } = scope;
  const waiting = waitingRequests(scope);
  // A link can only decide a step that names its person, which spares most staff the reading of every request.
  const requests = await readRequests(actor.byLink ? waiting.where("steps", "like", `%${actor.staffId}%`) : waiting);
  if (requests.length === 0) return [];
  const approvers = await Approvers.read(scope, requests);
  return requests.filter((request) => approvers.waitsFor(request, actor));
}
