import { isWrite } from "../../../web/common/api/endpoint.ts";

/**
 * Says who may make a call, and gives one request that works. A route may have several rules.
 *
 * - `needs`: "public", "employee", "user", "admin" or a list of permissions, written here apart from the route's own word for it.
 * - `also`: permissions that are all needed beside one of `needs`.
 * - `input(world)`: makes what the request names and answers with the request; see world.ts. It may run twice.
 * - `stranger` (another company's admin) and `outsider` (a sub-user with every permission, in another department):
 *   - "refused", the default: the request names something that is not theirs.
 *   - "blind": it may succeed, as a list or a count does, but tells and changes nothing that is not theirs. A read's
 *     answer must differ from the rightful caller's, and must stay the same when the hidden data grows.
 *   - "allowed": the call is not limited in this way. A stranger still sees and changes nothing of this company.
 * - `colleague`, where an employee may call: another person's link, with the same three choices. It never learns anything
 *   of `world.staff` and `world.asset`. "unasked" is for a write that names nothing and adds a row of his own.
 *   Every other route must refuse a personal link, and all refuse an expired one.
 * - `by`: "insider" where an employee may call, but this request is a login's.
 * - `by`: "admin" where `world.insider`, who has only the first needed permission and `world.department`, is not enough.
 * - `compare(resultInfo)`: the part of a blind answer that must not move.
 */
export function rule(endpoint, details) {
  const reads = !isWrite(endpoint);
  return {
    endpoint,
    stranger: "refused",
    outsider: "refused",
    colleague: "refused",
    reads,
    input: () => ({}),
    ...details,
  };
}

/** For a call that names nothing and touches only the caller's own. */
export const ANYONE = { stranger: "allowed", outsider: "allowed", colleague: "allowed" };
/** For a list, a count or a sum over what departments hold. */
export const BLIND = { stranger: "blind", outsider: "blind" };
