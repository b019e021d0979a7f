// `fetch` for an address that a company has entered. Node's own cannot be told which address to connect to.
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { defineErrors } from "../../../common/api/errors.ts";
import { LIMITS, sizeText } from "../../../common/limits.ts";
import type { Settings } from "../settings/index.ts";
import { allowedAddresses } from "./address-guard.ts";

const errors = defineErrors({
  noAnswerInTime: { zh: "对方在 {{seconds}} 秒内没有应答。", en: "There was no answer within {{seconds}} s." },
  answerTooLarge: { zh: "对方的应答超过了 {{limit}}。", en: "The answer is larger than {{limit}}." },
});

const STATUSES_WITHOUT_BODY = [204, 205, 304];

interface GuardedInit {
  readonly method?: string;
  readonly headers?: RequestInit["headers"];
  readonly body?: RequestInit["body"];
  readonly signal?: AbortSignal | null;
}

function lookupOf(ips: readonly [string, ...string[]]): LookupFunction {
  const all = ips.map((address) => ({ address, family: isIP(address) }));
  return (_host, options, done) => (options.all ? done(null, all) : done(null, ips[0], isIP(ips[0])));
}

async function responseOf(answer: IncomingMessage): Promise<Response> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of answer as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.outsideAnswerBytes) throw errors.answerTooLarge({ limit: sizeText(LIMITS.outsideAnswerBytes) });
    chunks.push(chunk);
  }
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(answer.headersDistinct)) {
    for (const value of values) headers.append(name, value);
  }
  const status = answer.statusCode ?? 0;
  return new Response(STATUSES_WITHOUT_BODY.includes(status) ? null : Buffer.concat(chunks), { status, headers });
}

/** Each call checks the host's addresses and connects to those. A redirect is given back, never followed. */
export function guardedFetch(
  settings: Pick<Settings, "allowInternal">,
): (url: string | URL, init?: GuardedInit) => Promise<Response> {
  return async (address, { method, headers, body, signal } = {}) => {
    const url = new URL(address);
    // A timer of its own: a signal from AbortSignal.timeout can be collected before it fires.
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), LIMITS.outsideSeconds * 1000);
    try {
      const request = new Request(url, { method, headers, body });
      const bytes = Buffer.from(await request.arrayBuffer());
      const options = {
        method: request.method,
        headers: Object.fromEntries(request.headers),
        lookup: lookupOf(await allowedAddresses(settings, url.hostname)),
        // A shared agent could hand over a connection that was made without this check.
        agent: false,
        signal: signal ? AbortSignal.any([signal, limit.signal]) : limit.signal,
      };
      const send = url.protocol === "https:" ? httpsRequest : httpRequest;
      const answer = await new Promise<IncomingMessage>((resolve, reject) => {
        const sent = send(url, options, resolve).on("error", reject);
        // An answer that switches protocols closes the request with no other event.
        sent.on("close", () => reject(new Error("The connection was closed without an answer.")));
        sent.end(bytes.length > 0 ? bytes : undefined);
      });
      return await responseOf(answer);
    } catch (error) {
      throw limit.signal.aborted ? errors.noAnswerInTime({ seconds: LIMITS.outsideSeconds }) : error;
    } finally {
      clearTimeout(timer);
    }
  };
}
