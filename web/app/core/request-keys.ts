// A write keeps its request key until it has succeeded, so that sending it again cannot do it twice.
import { v4 as uuid } from "uuid";
import { z } from "zod";

const STORAGE_KEY = "tagstock.unanswered";
/** A longer request holds a file, which a reload loses anyway. */
const MAX_STORED_LENGTH = 100_000;
const HAS_PASSWORD = /"(password|oldPwd|secret|ticket|twoFactorCode)":/;

const storedKeys = z.object({ version: z.literal(1), keys: z.array(z.tuple([z.string(), z.string()])) });

export const newRequestKey = (): string => uuid();

function readStored(): Map<string, string> {
  try {
    return new Map(storedKeys.parse(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "")).keys);
  } catch {
    return new Map();
  }
}

/** From the text of a request to its key. */
const unanswered = readStored();
const onTheWay = new Set<{ request: string }>();

function store(): void {
  const keys = [...unanswered].filter(([text]) => text.length <= MAX_STORED_LENGTH && !HAS_PASSWORD.test(text));
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ version: 1, keys }));
  } catch {
    // With storage full or forbidden, the keys last as long as the page.
  }
}

/**
 * After a success the screen shows the present state, so what is sent from then on is meant anew. If closing a
 * sub-user lost its answer and she has opened him since, closing him again must not count as a repeat.
 */
function forgetAllButRunning(answered: string): void {
  const running = new Set([...onTheWay].map(({ request }) => request));
  for (const request of unanswered.keys()) {
    if (request === answered || !running.has(request)) unanswered.delete(request);
  }
  store();
}

/** Sends with the key that the same request had last time, if that one failed or is still on its way. */
export async function withRequestKey<T>(request: string, send: (key: string) => Promise<T>): Promise<T> {
  const key = unanswered.get(request) ?? newRequestKey();
  unanswered.set(request, key);
  store();
  const sending = { request };
  onTheWay.add(sending);
  try {
    const answer = await send(key);
    forgetAllButRunning(request);
    return answer;
  } finally {
    onTheWay.delete(sending);
  }
}
