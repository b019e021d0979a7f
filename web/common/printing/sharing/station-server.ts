// How a station reaches the server: by HTTP from a page, and directly from the server's own thread.
import type { InputOf } from "../../api/endpoint.ts";
import type { FrozenJob, reportProgress } from "../api.ts";
import type { LabelAsset } from "../fields.ts";
import type { Beat, BeatAnswer } from "./station-api.ts";

/** A station that has been silent for this long is away: it sends no more labels, and another may take over. */
export const STATION_LEASE_MS = 20_000;
export const MOST_HELD_KEYS = 100;
export const MOST_REASON_CHARACTERS = 1000;

/** `dismissed`: the host is logged out, or may no longer print. */
export type Heard = BeatAnswer | { readonly role: "dismissed" };

/** A call that throws anything but a `refusal` is tried again. */
export interface StationServer {
  attend(beat: Beat): Promise<Heard>;
  job(id: number): Promise<FrozenJob>;
  report(progress: InputOf<typeof reportProgress>): Promise<void>;
  part(jobId: number, part: number): Promise<LabelAsset[]>;
  font(hash: string): Promise<Uint8Array>;
  picture(jobId: number, assetId: number): Promise<Uint8Array | undefined>;
}

/** Of an error, only the name and the message reach another thread. */
const REFUSAL = "Refusal";

export function refusal(message: string): Error {
  return Object.assign(new Error(message), { name: REFUSAL });
}

export function isRefusedByServer(error: unknown): boolean {
  return error instanceof Error && error.name === REFUSAL;
}
