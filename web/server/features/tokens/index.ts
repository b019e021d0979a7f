import { apiErrors } from "../../../common/api/errors.ts";
import { DAY, momentOrNull } from "../../../common/calendar.ts";
import * as api from "../../../common/tokens/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { API_TOKEN_PREFIX, hashToken, isByProgram, newSecret } from "../accounts/sessions.ts";

const MAX_TOKENS = 50;

function ownTokens(scope: Scope): Query<"apiTokens"> {
  return scope.select("apiTokens").where("userId", "=", scope.actor.userId);
}

function visibleTokens(scope: Scope): Query<"apiTokens"> {
  return scope.actor.isAdmin ? scope.select("apiTokens") : ownTokens(scope);
}

export const tokens: Feature = {
  routes: [
    route(api.listTokens, async ({ scope }) => {
      const rows = await visibleTokens(scope)
        .innerJoin("users", "users.id", "apiTokens.userId")
        .selectAll("apiTokens")
        .select("users.name as userName")
        .orderBy("apiTokens.id", "desc")
        .execute();
      return {
        tokens: rows.map(({ id, name, userName, createdAt, expiresAt, usedAt }) => ({
          id,
          name,
          userName,
          createTime: new Date(createdAt).toISOString(),
          expireTime: momentOrNull(expiresAt),
          lastUseTime: momentOrNull(usedAt),
        })),
      };
    }),

    route(api.createToken, ({ scope, input: { name, days = api.DEFAULT_TOKEN_DAYS }, request }) =>
      scope.commit(async (tx) => {
        // A leaked token must not be able to make others that outlive its revocation.
        if (isByProgram(request)) throw api.tokenErrors.tokenByToken();
        if (name === "") throw api.tokenErrors.tokenNameEmpty();
        const own = await ownTokens(tx).select("id").execute();
        if (own.length >= MAX_TOKENS) throw api.tokenErrors.tooManyTokens({ limit: MAX_TOKENS });
        const id = await tx.newId();
        const token = API_TOKEN_PREFIX + newSecret();
        const expiresAt = days === "unlimited" ? null : tx.now + days * DAY;
        await tx.insert("apiTokens", [
          {
            id,
            userId: tx.actor.userId,
            name,
            tokenHash: hashToken(token),
            createdAt: tx.now,
            expiresAt,
            usedAt: null,
          },
        ]);
        await logActivity(tx, "token.create", {
          zh: `创建 API 令牌“${name}”，${expiresAt ? `${tx.dayOf(expiresAt)} 到期` : "永不到期"}`,
          en: `Created the API token “${name}”, which ${expiresAt ? `expires on ${tx.dayOf(expiresAt)}` : "never expires"}`,
        });
        return { id, token };
      }),
    ),

    route(api.revokeToken, ({ scope, input: { id } }) =>
      scope.commit(async (tx) => {
        const row = await visibleTokens(tx).select("name").where("id", "=", id).executeTakeFirst();
        if (!row) throw apiErrors.notFound();
        await tx.delete("apiTokens").where("id", "=", id).execute();
        await logActivity(tx, "token.revoke", {
          zh: `撤销 API 令牌“${row.name}”`,
          en: `Revoked the API token “${row.name}”`,
        });
        return null;
      }),
    ),
  ],
};
