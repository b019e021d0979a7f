import { type Endpoint, type OutputOf, REQUEST_KEY } from "../../common/api/endpoint.ts";
import { failureOfCall, headersOfCall, resultOf } from "./api.ts";
import { config } from "./config.ts";
import { tokenFor } from "./personal-link.ts";
import { newRequestKey } from "./request-keys.ts";

export interface UploadOptions {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (share: number) => void;
}

/** Sends a file as multipart. It uses XMLHttpRequest, since `fetch` tells nothing of an upload's progress. */
export async function upload<E extends Endpoint & { file: "multipart" }>(
  endpoint: E,
  file: File,
  { signal, onProgress }: UploadOptions = {},
): Promise<OutputOf<E>> {
  signal?.throwIfAborted();
  const token = tokenFor(endpoint.access);
  const request = new XMLHttpRequest();
  request.open(endpoint.method, (config.get().url ?? "").replace(/\/$/, "") + endpoint.path);
  const headers = { ...headersOfCall(token), [REQUEST_KEY.header]: newRequestKey() };
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  const form = new FormData();
  form.append("file", file);

  const abort = (): void => request.abort();
  signal?.addEventListener("abort", abort);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(form);
  });
  signal?.removeEventListener("abort", abort);
  signal?.throwIfAborted();
  if (request.status === 0) throw failureOfCall("network");
  return resultOf(request.responseText, token) as OutputOf<E>;
}
