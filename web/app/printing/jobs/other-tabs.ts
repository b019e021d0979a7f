// One tab feeds a job, and tells the others how it goes. Plain http has no Web Locks, so the tabs ask each other.
import type { JobState } from "../../../common/plugin/protocol.ts";
import { tab } from "../../core/tab.ts";

/** A tab that is silent for this long has closed, or the browser has put it to sleep. */
const ANSWER_WITHIN_MS = 700;

export interface RunView {
  /** The job's latest state at the plugin. */
  readonly state?: JobState;
  readonly secondsLeft?: number;
  readonly pluginAway?: boolean;
  readonly serverAway?: boolean;
  /** Why the feeding stopped. The job waits at the plugin. */
  readonly failure?: string;
  readonly feeding: boolean;
}

export interface Feeding {
  readonly jobId: number;
  readonly startedAt: number;
  readonly view: RunView;
}

type Told = Feeding & { readonly tabId: string };
type Message = { readonly kind: "ask"; readonly jobId: number } | ({ readonly kind: "tell" } & Told);

interface Handlers {
  /** This tab's own feeding of the job, if it has one. */
  own(jobId: number): Feeding | undefined;
  /** Another tab has taken the job. */
  giveWay(jobId: number): void;
  /** `views` has changed. */
  changed(hasEnded: boolean): void;
}

/** Of two tabs that both feed, the later goes on: it began because the earlier did not answer. */
function isLater(other: Told, own: Feeding): boolean {
  return other.startedAt === own.startedAt ? other.tabId > tab.id : other.startedAt > own.startedAt;
}

export class OtherTabs {
  /** By job: what the tab that feeds it has last told. */
  readonly views = new Map<number, RunView>();
  readonly #channel = new BroadcastChannel("tagstock-print-jobs");
  readonly #answers = new EventTarget();

  constructor(private readonly handlers: Handlers) {
    this.#channel.onmessage = ({ data }: MessageEvent<Message>) => this.#receive(data);
  }

  tell(feeding: Feeding): void {
    this.#channel.postMessage({ kind: "tell", tabId: tab.id, ...feeding } satisfies Message);
  }

  /** Asks whether another tab feeds the job. */
  async isFeeding(jobId: number): Promise<boolean> {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const isAnswered = await new Promise<boolean>((resolve) => {
      signal.addEventListener("abort", () => resolve(false));
      this.#answers.addEventListener(String(jobId), () => resolve(true), { signal });
      this.#channel.postMessage({ kind: "ask", jobId } satisfies Message);
    });
    if (!isAnswered && this.views.delete(jobId)) this.handlers.changed(false);
    return isAnswered;
  }

  #receive(message: Message): void {
    const { jobId } = message;
    const own = this.handlers.own(jobId);
    if (message.kind === "ask") {
      if (own) this.tell(own);
    } else if (!message.view.feeding) {
      this.views.delete(jobId);
      this.handlers.changed(true);
    } else if (own && !isLater(message, own)) {
      this.tell(own);
    } else {
      this.handlers.giveWay(jobId);
      this.views.set(jobId, message.view);
      this.handlers.changed(false);
      this.#answers.dispatchEvent(new Event(String(jobId)));
    }
  }
}
