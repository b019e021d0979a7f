// The limits of time. Each `attempt` gets a server of its own.
import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { saveAsset, uploadPicture } from "../../../web/common/assets/api.ts";
import { listAssets } from "../../../web/common/assets/query.ts";
import { previewImport } from "../../../web/common/import/api.ts";
import { LIMITS } from "../../../web/common/limits.ts";
import { testChannel } from "../../../web/common/messages/channels.ts";
import { addWebhook, startReceiver } from "../../support/receivers.ts";
import { upload } from "../../support/sheets.ts";
import { timed } from "../measure.ts";
import { jpeg } from "./requests.ts";
import { atOnce, json, send } from "./send.ts";

const SECOND = 1000;
/** How far the two sides of a limit are from it, in seconds. */
const MARGIN = 5;

export function workersOf({ pid }) {
  return (readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []).map(Number);
}

/** Saves an asset, whose body comes in so many pieces over so many seconds. */
function trickle(user, seconds, pieces) {
  async function write(outgoing, body) {
    outgoing.write(body.subarray(0, -pieces));
    for (const byte of body.subarray(-pieces)) {
      await delay((seconds * SECOND) / pieces, undefined, { ref: false });
      outgoing.write(Buffer.of(byte));
    }
    outgoing.end();
  }
  return send(user, saveAsset, { ...json({ assetCoding: `A${seconds}`, assetName: "a".repeat(pieces) }), write });
}

async function trickleAround(limit, pieces, company) {
  const user = await company();
  return Promise.all([trickle(user, limit - MARGIN, pieces), trickle(user, limit + MARGIN, pieces)]);
}

/** No file is known that takes so long. So two companies send a small one, and the server's worker for each is paused. */
async function pauseAround(limit, { server, company }, endpoint, content) {
  const outcomes = [];
  for (const seconds of [limit - MARGIN, limit + MARGIN]) {
    const user = await company();
    const known = workersOf(server);
    const newWorker = () => workersOf(server).find((pid) => !known.includes(pid) && isWorker(pid));
    const outcome = send(user, endpoint, content);
    while (!newWorker()) await delay(2);
    const pid = newWorker();
    process.kill(pid, "SIGSTOP");
    const resume = () => workersOf(server).includes(pid) && process.kill(pid, "SIGCONT");
    outcomes.push(
      delay(seconds * SECOND)
        .then(resume)
        .then(() => outcome),
    );
  }
  return Promise.all(outcomes);
}

/** Until it runs its own program, a new process holds its parent up. */
const isWorker = (pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("--max-old-space-size");

/** What becomes of a webhook's test, for each of these answers of its receiver. */
function testWebhooks(answers, company) {
  async function outcomeOf(answer) {
    const user = await company();
    const { id } = await addWebhook(user, (await startReceiver(answer)).url);
    return (await user.call(testChannel, { id })).problem?.en ?? "done";
  }
  return Promise.all(answers.map(outcomeOf));
}

const answerAfter = (seconds) => () => delay(seconds * SECOND, {}, { ref: false });
const answerOf = (bytes) => () => ({ body: Buffer.alloc(bytes) });

export const WAIT_CASES = [
  {
    name: "A webhook that answers after 15 s, and one after 25 s",
    covers: ["outsideSeconds"],
    expected: ["done", "There was no answer within 20 s."],
    attempt: ({ company }) =>
      testWebhooks([LIMITS.outsideSeconds - MARGIN, LIMITS.outsideSeconds + MARGIN].map(answerAfter), company),
  },
  {
    name: "A webhook that answers with 1,048,576 bytes, and one more",
    covers: ["outsideAnswerBytes"],
    expected: ["done", "The answer is larger than 1 MB."],
    attempt: ({ company }) =>
      testWebhooks([LIMITS.outsideAnswerBytes, LIMITS.outsideAnswerBytes + 1].map(answerOf), company),
  },
  {
    name: "A silence of 25 s within a body, and one of 35 s",
    covers: ["stallSeconds"],
    expected: ["done", "stalled"],
    attempt: ({ company }) => trickleAround(LIMITS.stallSeconds, 1, company),
  },
  {
    name: "A body that trickles in for 595 s, and one for 605 s",
    covers: ["arrivalSeconds"],
    onlyByName: true,
    expected: ["done", "HTTP 408"],
    attempt: ({ company }) => trickleAround(LIMITS.arrivalSeconds, 60, company),
  },
  {
    name: "A picture whose reading is held for 15 s, and one for 25 s",
    covers: ["fileSeconds"],
    expected: ["done", "workTooLong"],
    attempt: async (own) => pauseAround(LIMITS.fileSeconds, own, uploadPicture, await jpeg(8, 8)),
  },
  {
    name: "A sheet whose reading is held for 75 s, and one for 85 s",
    covers: ["importSeconds"],
    expected: ["done", "workTooLong"],
    attempt: (own) => pauseAround(LIMITS.importSeconds, own, previewImport, json(upload("资产编码,资产名称\nA1,桌"))),
  },
  {
    name: "SIGTERM under twenty busy clients, a body that needs 5 s, and one that needs 15 s",
    covers: ["shutdownSeconds"],
    expected: ["done", "no answer", "exit 0 in time"],
    async attempt({ server, company }) {
      const user = await company();
      let isStopping = false;
      const slow = trickleAround(LIMITS.shutdownSeconds, 1, () => user);
      const crowd = atOnce(20, async (_, at) => {
        while (!isStopping) await send(user, listAssets, { signal: at % 2 ? AbortSignal.timeout(20) : undefined });
      });
      await delay(500);
      // Once a later request has its answer, the server has taken up the slow ones.
      await send(user, listAssets);
      isStopping = true;
      let code = 0;
      const took = await timed(async () => (code = await server.stop()));
      await crowd;
      return [...(await slow), `exit ${code} ${took < LIMITS.shutdownSeconds * SECOND ? "in time" : "late"}`];
    },
  },
];
