import { DECODER_FILES } from "./decoder.ts";

/** The service worker (public/service-worker.js) answers from this cache. */
const CACHE = "tagstock-counting";

export const canWorkOffline = (): boolean => "serviceWorker" in navigator;

function offerInstall(): void {
  if (document.querySelector("link[rel=manifest]")) return;
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "manifest", href: "/counting.webmanifest" }),
  );
}

/** Keeps the files that this very page runs on, so that it opens again with no network. */
export async function keepPage(): Promise<void> {
  offerInstall();
  await navigator.serviceWorker.register("/service-worker.js");
  await navigator.serviceWorker.ready;
  void navigator.storage?.persist?.();

  // Every file that the page has loaded, lazily or not, has left an element behind.
  const loaded = [...document.querySelectorAll<HTMLLinkElement & HTMLScriptElement>("link[href], script[src]")];
  const urls = [...loaded.map(({ href, src }) => href ?? src), ...DECODER_FILES].map(
    (url) => new URL(url, location.href),
  );
  const files = new Set(urls.filter(({ pathname }) => pathname.startsWith("/static/")).map(({ href }) => href));
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = [...files].filter((url) => !kept.has(url));
  const index = new URL("/", location.href).href;
  if (missing.length === 0 && kept.has(index)) return;

  const page = await fetch(index);
  // The last script is the app, whose name changes with each version. The bundler's own comes before it.
  const entry = [...document.querySelectorAll("script[src]")].at(-1)?.getAttribute("src") ?? "";
  if (!(await page.clone().text()).includes(entry)) throw new Error("The server has a newer version of this page.");
  await cache.addAll(missing);
  await cache.put(index, page);
  if (kept.has(new URL(entry, index).href)) return;
  for (const url of kept) if (url !== index && !files.has(url)) await cache.delete(url);
}
