import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { beginOidc, finishOidc, readSignIn, saveOidc } from "../../web/common/sign-in/api.ts";
import { callbackAddress } from "../../web/common/sign-in/providers.ts";

export const CLIENT_SECRET = "a secret: with/odd+characters";
let signingKey = null;

/** Follows the provider's redirects as a browser would, and answers with the address at which it leaves the provider. */
async function visit(issuer, address) {
  const cookies = new Map();
  let next = address;
  while (next.startsWith(`${issuer}/`)) {
    const response = await fetch(next, { redirect: "manual", headers: { cookie: [...cookies.values()].join("; ") } });
    const body = await response.text();
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    if (!response.headers.has("location")) throw new Error(`The provider answered ${response.status}: ${body}`);
    next = new URL(response.headers.get("location"), next).href;
  }
  return new URL(next);
}

/** A real OpenID provider on loopback. It has no login form: it logs in whoever `next` holds the claims of, or refuses. */
export async function startProvider() {
  signingKey ??= generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const records = new Map();
  const claims = new Map();
  const lifetimes = ["AccessToken", "Grant", "IdToken", "Interaction", "Session"].map((kind) => [kind, 600]);

  const provider = new Provider(issuer, {
    adapter: (kind) => ({
      upsert: async (id, record) => void records.set(`${kind} ${id}`, record),
      find: async (id) => records.get(`${kind} ${id}`),
      findByUid: async (uid) => [...records.values()].find((record) => record.kind === kind && record.uid === uid),
      consume: async (id) => void Object.assign(records.get(`${kind} ${id}`), { consumed: true }),
      destroy: async (id) => void records.delete(`${kind} ${id}`),
      revokeByGrantId: async () => {},
    }),
    jwks: { keys: [signingKey] },
    cookies: { keys: ["only for tests"], long: { sameSite: "lax" } },
    ttl: Object.fromEntries(lifetimes),
    claims: { openid: ["sub"], email: ["email", "email_verified"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, accountId) => ({ accountId, claims: () => claims.get(accountId) }),
  });

  async function logIn(request, response) {
    const { params } = await provider.interactionDetails(request, response);
    if (!self.next) return provider.interactionFinished(request, response, { error: "access_denied" });
    const accountId = self.next.sub;
    claims.set(accountId, self.next);
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }
  const answer = provider.callback();
  server.on("request", (request, response) => {
    if (self.isDown) response.writeHead(503).end("Down for maintenance");
    else if (request.url.startsWith("/interaction/")) logIn(request, response);
    else answer(request, response);
  });

  const self = {
    issuer,
    next: null,
    isDown: false,
    /** Makes it this admin's company's provider. Answers with the company's code, and the settings. */
    async serve(admin, more = {}) {
      const clientId = `client-${admin.id}`;
      const settings = { label: "", issuer, clientId, siteAddress: "http://tagstock.test", ...more };
      await admin.call(saveOidc, { ...settings, secret: CLIENT_SECRET });
      const { code, oidc } = await admin.call(readSignIn);
      records.set(`Client ${clientId}`, {
        client_id: clientId,
        client_secret: CLIENT_SECRET,
        token_endpoint_auth_method: `client_secret_${oidc.clientAuthentication}`,
        redirect_uris: [callbackAddress(oidc.siteAddress, code)],
      });
      return { company: code, settings };
    },
    /** Goes to the provider and back. Answers with the input of `finishOidc`. */
    async roundTrip(server, company, account) {
      const { address, ticket } = await server.nobody.call(beginOidc, { company });
      self.next = account;
      return { company, ticket, query: (await visit(issuer, address)).search };
    },
    signIn: async (server, company, account) =>
      server.nobody.send(finishOidc, await self.roundTrip(server, company, account)),
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return self;
}

export const verified = (sub, email) => ({ sub, email, email_verified: true });
