// A user who does just what the page advises. She sees the paper and the printer's light, and nothing else.
import { setTimeout as sleep } from "node:timers/promises";
import { adviceFor, tearsOff } from "../../web/common/plugin/advice.ts";
import { doubtfulRows } from "../../web/common/printing/doubtful-rows.ts";
import { numbered } from "./labels.ts";

export const smallLabel = (look) => numbered(look, 64, 16);

/** A page's labels for rows of `{ look, copies }`, from label `firstLabel` on. */
export function contentOf(rows, firstLabel = 0) {
  const labels = {
    page: async (row) => smallLabel(rows[row].look),
    asset: async () => undefined,
    set: { rendering: {} },
  };
  return { rows, labels, plan: { runs: rows.map(({ copies }) => [1, copies]), firstLabel } };
}

export class Clerk {
  /** The kinds of advice that she has followed. */
  followed = new Set();

  /** `stillMs`: how long a printer must not move before she takes it to have stopped. */
  constructor({ client, printer, random, stillMs, resumeQueue }) {
    Object.assign(this, { client, printer, random, stillMs, resumeQueue });
  }

  /** One look at the job's page. `strip.read()` gives the labels that hang on the printer. */
  async attend(job, content, strip) {
    const advice = adviceFor(job);
    if (job.question) return this.#answer(job, content, strip);
    this.followed.add(advice.do);
    if (advice.do === "resume") await this.client.resume(job.id);
    if (advice.do === "mend" && advice.fault.code === "queue-paused") await this.resumeQueue();
    else if (advice.do === "mend") this.#mendPrinter();
    // The page tells her to load a roll when a printer without status runs out, but she is often elsewhere.
    if (advice.do === "wait" && job.reportsStatus === false && this.random() < 0.05) this.#mendPrinter();
  }

  #mendPrinter() {
    this.printer.set({ off: false, coverOpen: false, paused: false });
    this.printer.loadPaper();
  }

  async #untilStill() {
    for (let quiet = 0; quiet < 3; ) {
      const { printed } = this.printer;
      await sleep(this.stillMs / 3);
      quiet = this.printer.isStill && this.printer.printed === printed ? quiet + 1 : 0;
    }
  }

  async #makeReady(job) {
    await this.#untilStill();
    if (job.question.reason === "cancelled" && this.random() < 0.5) {
      this.printer.cutPower();
      return this.printer.set({ off: false });
    }
    do {
      this.#mendPrinter();
      await this.#untilStill();
    } while (this.printer.showsFault);
  }

  async #answer(job, { rows, labels, plan }, strip) {
    const doubtful = await doubtfulRows(labels, plan, job);
    const isLast = ({ row }) => rows[row].look === strip.read().at(-1);
    const inARow = () => {
      const looks = strip.read();
      return looks.length - 1 - looks.findLastIndex((look) => look !== looks.at(-1));
    };
    const replies = {};
    let printed = null;
    while (printed === null) {
      const advice = adviceFor(job, doubtful, replies);
      this.followed.add(advice.do);
      if (advice.do === "compare") {
        await this.#untilStill();
        const { last, inARow: expected = inARow(), length } = advice.ending;
        if (last ? isLast(last) && inARow() === expected : strip.read().length === length) printed = advice.printed;
        replies.differs = true;
      } else if (advice.do === "make-ready") {
        await this.#makeReady(job);
        replies.isReady = true;
      } else if (advice.do === "judge-first") printed = strip.read().length;
      else if (advice.do === "name-last" && strip.read().length === 0) printed = offered(advice.printedIfNone);
      else if (advice.do === "name-last") replies.look = offered(advice.choices.find(isLast)).look;
      else if (advice.do === "confirm-last") printed = advice.printed;
      else if (advice.do === "count-alike") printed = offered(advice.printedByCount.get(inARow()));
      else printed = advice.start + strip.read().length;
    }
    if (tearsOff(job)) strip.tearOff();
    await this.client.settle(job, printed);
  }
}

function offered(choice) {
  if (choice === undefined) throw new Error("The page does not offer what is on the paper");
  return choice;
}
