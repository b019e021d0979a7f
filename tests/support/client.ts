import { request } from "node:http";
import { fileOutput } from "../../web/common/api/endpoint.ts";

/** Most tests consist of these, and through `fetch` each would cost several times as much. */
function sendJson(address, method, headers, body) {
  return new Promise((resolve, reject) => {
    const outgoing = request(address, { method, headers: { ...headers, "content-type": "application/json" } });
    outgoing.on("error", reject).on("response", (response) => {
      const chunks = [];
      response.on("error", reject).on("data", (chunk) => chunks.push(chunk));
      response.on("end", () => {
        const headers = new Map(Object.entries(response.headers));
        resolve({ http: response.statusCode, headers, bytes: Buffer.concat(chunks) });
      });
    });
    outgoing.end(body);
  });
}

async function sendFile(address, headers, file) {
  const body = new FormData();
  body.append("file", file);
  const response = await fetch(address, { method: "POST", headers, body });
  return { http: response.status, headers: response.headers, bytes: Buffer.from(await response.arrayBuffer()) };
}

/** Calls the API over HTTP, in English unless told otherwise. */
export function apiClient(url, token = "", language = "en") {
  /** Any answer: `{ http, headers }` with the envelope's keys, or with `bytes`. `key` is the request key. An upload's input is `{ file }`. */
  async function send({ method, path, file }, input = {}, { key } = {}) {
    const given = Object.entries(input).filter(([, value]) => value !== undefined);
    const query = method === "POST" ? "" : `?${new URLSearchParams(given)}`;
    const headers = {
      authorization: `Bearer ${token}`,
      "accept-language": language,
      ...(key && { "idempotency-key": key }),
    };
    const { bytes, ...answer } =
      file === "multipart"
        ? await sendFile(url + path, headers, input.file)
        : await sendJson(url + path + query, method, headers, method === "POST" ? JSON.stringify(input) : undefined);
    const isJson = answer.headers.get("content-type")?.startsWith("application/json");
    return { ...answer, ...(isJson ? JSON.parse(bytes.toString()) : { bytes }) };
  }

  /** The result of a call that must succeed, checked against the endpoint's schema. */
  async function call(endpoint, input, options) {
    const answer = await send(endpoint, input, options);
    if (answer.http !== 200) throw new Error(`${endpoint.method} ${endpoint.path}: ${answer.http} ${answer.message}`);
    return endpoint.output === fileOutput ? answer.bytes : endpoint.output.parse(answer.resultInfo);
  }

  return { token, send, call };
}
