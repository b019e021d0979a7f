import { ofetch } from "ofetch";
import { z } from "zod";
import {
  type Endpoint,
  fileOutput,
  type InputOf,
  isWrite,
  type OutputOf,
  REQUEST_KEY,
} from "../../common/api/endpoint.ts";
import { AppError, StatusCode } from "../../common/api/errors.ts";
import { config } from "./config.ts";
import { tokenFor } from "./personal-link.ts";
import { withRequestKey } from "./request-keys.ts";
import { session } from "./session.ts";
import { language } from "./text.ts";

const TIMEOUT = 90_000;
/** The pause before each further try of a write whose answer was lost. */
const RETRY_PAUSES = [300, 1200];

/** The window's event for a login that the server has ended. */
export const FORCED_LOGOUT = "tagstock:forced-logout";

export const Outcome = { network: "network", refused: "refused", notLoggedIn: "notLoggedIn" } as const;

const MESSAGES = {
  network: { zh: "网络异常！请检查网络后重试。", en: "Network abnormal! Check the connection and try again." },
  noEnvelope: {
    zh: "数据请求异常，请检查网络环境或请求参数！",
    en: "Data request exception. Please check the network environment or request parameters!",
  },
  notLoggedIn: { zh: "请先登录。", en: "Please log in first." },
  unknown: { zh: "未知错误！", en: "Unknown Error!" },
};

/** Its message is in the user's language. */
export class CallError extends Error {
  constructor(
    readonly outcome: (typeof Outcome)[keyof typeof Outcome],
    message: string,
    /** The refusal's name, as in `defineErrors`. */
    readonly code = "",
    readonly statusCode?: number,
    readonly details?: unknown,
  ) {
    super(message);
  }
}

/** Whether the server has refused a call with this code of `defineErrors`. */
export function isRefusal<Code extends string>(error: unknown, code: Code): error is CallError & { code: Code } {
  return error instanceof CallError && error.code === code;
}

/** Whether no answer came. A write may have been done all the same. */
export function isNetworkFailure(error: unknown): boolean {
  return error instanceof CallError && error.outcome === Outcome.network;
}

/** What to tell the user about anything that was thrown. */
export function messageOf(error: unknown): string {
  if (error instanceof AppError) return error.text(language.get());
  return error instanceof Error && error.message ? error.message : MESSAGES.unknown[language.get()];
}

export type Answer<E extends Endpoint> = E["output"] extends typeof fileOutput ? Blob : OutputOf<E>;

export interface CallOptions {
  signal?: AbortSignal;
  /**
   * A write's own request key, from `newRequestKey`. With one for each draft, a new record is saved once even if the
   * draft was edited after a lost answer: the second save is refused as `keyReused`.
   */
  key?: string;
}

/** A write is done once, however often it is sent before it has been answered. */
export async function call<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  { signal, key }: CallOptions = {},
): Promise<Answer<E>> {
  if (!isWrite(endpoint)) return send(endpoint, input, { signal });
  if (key) return sendWithRetries(endpoint, input, { signal, key });
  const request = JSON.stringify([endpoint.method, endpoint.path, input]);
  return withRequestKey(request, (key) => sendWithRetries(endpoint, input, { signal, key }));
}

/**
 * For a write that is sent every second or so, and that the next one replaces. It has no request key, which the server
 * would have to keep, and no second try. With `keepalive` it leaves even as the page closes.
 */
export function callOnce<E extends Endpoint>(endpoint: E, input: InputOf<E>, keepalive = false): Promise<Answer<E>> {
  return send(endpoint, input, { keepalive });
}

async function sendWithRetries<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  options: CallOptions,
): Promise<Answer<E>> {
  const deadline = Date.now() + TIMEOUT;
  for (const pause of RETRY_PAUSES) {
    try {
      return await send(endpoint, input, options);
    } catch (error) {
      if (!isNetworkFailure(error) || Date.now() >= deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return send(endpoint, input, options);
}

async function send<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  { signal, key, keepalive }: CallOptions & Pick<RequestInit, "keepalive">,
): Promise<Answer<E>> {
  const token = tokenFor(endpoint.access);
  if (!token && endpoint.access !== "public") throw failureOfCall("notLoggedIn");
  const fields = input as Record<string, unknown>;
  const isFile = endpoint.output === fileOutput;
  signal?.throwIfAborted();
  // Not AbortSignal.any: the phones that count may be older than it (iOS 17.4).
  const request = new AbortController();
  const abort = (): void => request.abort();
  const timer = setTimeout(abort, TIMEOUT);
  signal?.addEventListener("abort", abort);
  const response = await ofetch
    .raw<Blob, "blob" | "text">(endpoint.path, {
      baseURL: config.get().url || undefined,
      method: endpoint.method,
      headers: { ...headersOfCall(token), ...(key && { [REQUEST_KEY.header]: key }) },
      ...(endpoint.method === "POST" ? { body: fields } : { query: fields }),
      signal: request.signal,
      keepalive,
      // A blob passes through the browser's main process, which is a detour for JSON.
      responseType: isFile ? "blob" : "text",
      ignoreResponseError: true,
      retry: 0,
    })
    .catch(() => {
      signal?.throwIfAborted();
      throw failureOfCall("network");
    })
    .finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    });
  const body = response._data ?? "";
  if (response.ok && isFile) return body as Answer<E>;
  const text = typeof body === "string" ? body : await body.text();
  return resultOf(text, token) as Answer<E>;
}

export function headersOfCall(token: string | undefined): Record<string, string> {
  return { "accept-language": language.get(), ...(token && { authorization: `Bearer ${token}` }) };
}

export function failureOfCall(cause: "network" | "noEnvelope" | "notLoggedIn"): CallError {
  const outcome = cause === "notLoggedIn" ? Outcome.notLoggedIn : Outcome.network;
  return new CallError(outcome, MESSAGES[cause][language.get()]);
}

const envelope = z.object({
  statusCode: z.number(),
  resultInfo: z.unknown().optional(),
  error: z.string().optional(),
  message: z.string().optional(),
});

/** A proxy may answer in the server's place, with a page or with JSON of its own. */
function envelopeOf(body: string): z.output<typeof envelope> {
  try {
    return envelope.parse(JSON.parse(body));
  } catch {
    throw failureOfCall("noEnvelope");
  }
}

/** What an answer's envelope holds. `token` is the one that was sent. */
export function resultOf(body: string, token: string | undefined): unknown {
  const { statusCode, resultInfo, error, message } = envelopeOf(body);
  if (statusCode === StatusCode.ok) return resultInfo;
  if (statusCode === StatusCode.loggedOut && token && session.get()?.token === token) {
    session.set(null);
    dispatchEvent(new Event(FORCED_LOGOUT));
  }
  throw new CallError(Outcome.refused, message ?? MESSAGES.unknown[language.get()], error, statusCode, resultInfo);
}
