/** The vendor's plugin remembers nothing, so the browser keeps the journal of what was sent to it. */
import { Dexie } from "dexie";
import type { Fault, JobRequest, Question } from "../plugin/protocol.ts";

export interface VendorJob {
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

export interface VendorJournal {
  all(): Promise<VendorJob[]>;
  get(id: string): Promise<VendorJob | undefined>;
  /** Reads, changes and writes as one step, also against other tabs. */
  update(id: string, change: (job: VendorJob | undefined) => VendorJob): Promise<VendorJob>;
  /** The same, for a change that depends on the other jobs. Browsers offer no other lock on plain http. */
  updateAmongAll(change: (all: VendorJob[]) => VendorJob): Promise<VendorJob>;
}

export function browserJournal(): VendorJournal {
  const database = new Dexie("tagstock-vendor-plugin", { chromeTransactionDurability: "strict" });
  database.version(1).stores({ jobs: "request.id, opened" });
  const jobs = database.table<VendorJob, string>("jobs");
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
export function memoryJournal(): VendorJournal {
  const jobs = new Map<string, VendorJob>();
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
