// Without our plugin nothing else remembers a job, so the browser keeps the journal of what was sent.
import { Dexie } from "dexie";
import type { Fault, JobRequest, Question } from "../plugin/protocol.ts";

export interface BrowserJob {
  request: JobRequest;
  sent: number;
  confirmed: number;
  paused: boolean;
  cancelled: boolean;
  doubt: Question["reason"] | null;
  fault: Fault | null;
  /** It has begun, and no other job prints until it ends. */
  hasTurn?: boolean;
  waitingFor?: string;
  /** The client that sends the present portion, and when it last did. */
  sender?: string;
  sentAt?: number;
  opened: number;
  revision: number;
}

export interface Journal {
  all(): Promise<BrowserJob[]>;
  get(id: string): Promise<BrowserJob | undefined>;
  /** Reads, changes and writes as one step, also against other tabs. */
  update(id: string, change: (job: BrowserJob | undefined) => BrowserJob): Promise<BrowserJob>;
  /** The same, for a change that depends on the other jobs. Browsers offer no other lock on plain http. */
  updateAmongAll(change: (all: BrowserJob[]) => BrowserJob): Promise<BrowserJob>;
}

/** `name` is that of its database in IndexedDB. */
export function browserJournal(name: string): Journal {
  const database = new Dexie(name, { chromeTransactionDurability: "strict" });
  database.version(1).stores({ jobs: "request.id, opened" });
  const jobs = database.table<BrowserJob, string>("jobs");
  return {
    all: () => jobs.orderBy("opened").toArray(),
    get: (id) => jobs.get(id),
    update: (id, change) =>
      database.transaction("rw", jobs, async () => {
        const job = change(await jobs.get(id));
        await jobs.put(job);
        return job;
      }),
    updateAmongAll: (change) =>
      database.transaction("rw", jobs, async () => {
        const job = change(await jobs.toArray());
        await jobs.put(job);
        return job;
      }),
  };
}

/** For Node, where it lasts as long as the process. */
export function memoryJournal(): Journal {
  const jobs = new Map<string, BrowserJob>();
  return {
    all: async () => [...jobs.values()],
    get: async (id) => jobs.get(id),
    async update(id, change) {
      const job = change(jobs.get(id));
      jobs.set(id, job);
      return job;
    },
    async updateAmongAll(change) {
      const job = change([...jobs.values()]);
      jobs.set(job.request.id, job);
      return job;
    },
  };
}
