// The dialogue with an OpenID Connect provider.
import { createHmac } from "node:crypto";
import type { Configuration, CustomFetch } from "openid-client";
import { AppError } from "../../../common/api/errors.ts";
import { providerErrors, signInErrors } from "../../../common/sign-in/errors.ts";
import { callbackAddress, type OidcSettings } from "../../../common/sign-in/providers.ts";
import { guardedFetch } from "../../platform/messages/guarded-fetch.ts";
import type { Settings } from "../../platform/settings/index.ts";
import type { Identity } from "./identities.ts";
import type { WithSecret } from "./providers.ts";
import { providerAddresses } from "./reach.ts";
import { reasonOf } from "./reason.ts";

type Library = typeof import("openid-client");

/** One sign-in. Only the browser that began it has the ticket. */
export interface Flow {
  readonly provider: WithSecret<OidcSettings>;
  readonly companyCode: string;
  readonly ticket: string;
}

/** All three follow from the ticket, so they tie the provider's answer to that browser and need not be stored. */
function checksOf(ticket: string): { state: string; nonce: string; verifier: string } {
  const derive = (purpose: string): string => createHmac("sha256", ticket).update(purpose).digest("base64url");
  return { state: derive("state"), nonce: derive("nonce"), verifier: derive("verifier") };
}

/** The provider's description names further addresses, so every call is checked. */
function fetchFor(settings: Settings): CustomFetch {
  return async (address, { body, ...init }) => {
    const url = new URL(address);
    if (url.protocol !== "https:") await providerAddresses(settings, url.hostname, false);
    return guardedFetch(settings)(url, { ...init, body: body as RequestInit["body"] });
  };
}

async function withProvider<T>(
  settings: Settings,
  { issuer, clientId, clientAuthentication, secret }: WithSecret<OidcSettings>,
  work: (library: Library, configuration: Configuration) => Promise<T>,
): Promise<T> {
  const library = await import("openid-client");
  const url = new URL(issuer);
  const authenticate = clientAuthentication === "basic" ? library.ClientSecretBasic : library.ClientSecretPost;
  try {
    const configuration = await library.discovery(url, clientId, undefined, authenticate(secret), {
      [library.customFetch]: fetchFor(settings),
      execute: url.protocol === "http:" ? [library.allowInsecureRequests] : [],
    });
    return await work(library, configuration);
  } catch (error) {
    if (error instanceof library.AuthorizationResponseError) {
      throw signInErrors.providerRefused({ reason: error.error.slice(0, 60) });
    }
    // The library wraps what our own fetch throws.
    const { cause } = error as Error;
    if (cause instanceof Response && cause.status === 404)
      throw providerErrors.noProviderThere({ status: cause.status });
    throw cause instanceof AppError ? cause : providerErrors.providerFailed({ reason: reasonOf(error) });
  }
}

/** Whether the provider describes itself, under the issuer's name. Its secret is tried only by a sign-in. */
export async function checkOidc(settings: Settings, provider: WithSecret<OidcSettings>): Promise<void> {
  await withProvider(settings, provider, async (library, configuration) =>
    library.buildAuthorizationUrl(configuration, {}),
  );
}

export function authorizationAddress(settings: Settings, flow: Flow): Promise<string> {
  const { state, nonce, verifier } = checksOf(flow.ticket);
  return withProvider(settings, flow.provider, async (library, configuration) => {
    const url = library.buildAuthorizationUrl(configuration, {
      redirect_uri: callbackAddress(flow.provider.siteAddress, flow.companyCode),
      scope: "openid email",
      state,
      nonce,
      code_challenge: await library.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    return url.href;
  });
}

export function isOwnAnswer(ticket: string, query: string): boolean {
  return new URLSearchParams(query).get("state") === checksOf(ticket).state;
}

function provenEmail(claims: Readonly<Record<string, unknown>>, { trustsEmail }: OidcSettings): string {
  // Some providers send it as text.
  const isVerified = String(claims.email_verified ?? trustsEmail) === "true";
  return isVerified && typeof claims.email === "string" ? claims.email : "";
}

/** `query` is that of the address to which the provider sent the browser back. */
export function identifyByOidc(settings: Settings, flow: Flow, query: string): Promise<Identity> {
  const { state, nonce, verifier } = checksOf(flow.ticket);
  const callback = new URL(callbackAddress(flow.provider.siteAddress, flow.companyCode));
  callback.search = query;
  return withProvider(settings, flow.provider, async (library, configuration) => {
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await library.authorizationCodeGrant(configuration, callback, checks);
    const claims = tokens.claims();
    if (!claims?.sub || claims.sub.length > 255) throw new Error("The ID token names nobody.");
    const mayAskForMore = claims.email === undefined && configuration.serverMetadata().userinfo_endpoint;
    const details = mayAskForMore
      ? await library.fetchUserInfo(configuration, tokens.access_token, claims.sub)
      : claims;
    return { provider: "oidc", subject: claims.sub, email: provenEmail(details, flow.provider) };
  });
}
