// The number in an RFID tag: 96 bits, written as 24 hex digits in upper case.
import { aliasKey } from "../assets/aliases.ts";
import type { Message } from "../language.ts";

export const EPC_PROBLEMS = ["badEpc", "doubledEpc", "writtenEpc"] as const;
export type EpcProblem = (typeof EPC_PROBLEMS)[number];

export const EPC_PROBLEM_TEXTS: Record<EpcProblem, Message> = {
  badEpc: {
    zh: "EPC“{{epc}}”不能写入标签：须为 24 位十六进制数字，且不全为 0。",
    en: "The EPC “{{epc}}” cannot be written: it must be 24 hex digits, and not all zeros.",
  },
  doubledEpc: {
    zh: "另一项资产（可能在回收站中）也有 EPC {{epc}}。",
    en: "Another asset, perhaps in the recycle bin, also has the EPC {{epc}}.",
  },
  writtenEpc: {
    zh: "EPC {{epc}} 已经为另一项资产写入过标签。",
    en: "The EPC {{epc}} has been written for another asset.",
  },
};

/** As people and readers write it: in either case, and often in groups. A blank tag holds all zeros. */
export function readEpc(text: string): string | undefined {
  const digits = aliasKey(text).toUpperCase();
  return /^[\dA-F]{24}$/.test(digits) && /[^0]/.test(digits) ? digits : undefined;
}

const hex = (value: bigint, digits: number): string => value.toString(16).toUpperCase().padStart(digits, "0");

const GIAI_HEADER = 0x34n;
/** The bits of the asset reference in each partition. The first is for a prefix of 12 digits, the last for one of 6. */
const REFERENCE_BITS = [42n, 45n, 48n, 52n, 55n, 58n, 62n];

function partitionOf(gs1Prefix: string): { partition: bigint; referenceBits: bigint } {
  const partition = 12 - gs1Prefix.length;
  const referenceBits = REFERENCE_BITS[partition];
  if (!referenceBits || !/^\d+$/.test(gs1Prefix)) throw new RangeError(`${gs1Prefix} is no GS1 company prefix`);
  return { partition: BigInt(partition), referenceBits };
}

/** GIAI-96 of GS1's Tag Data Standard, with the filter 0. */
export function giai96(gs1Prefix: string, reference: bigint): string {
  const { partition, referenceBits } = partitionOf(gs1Prefix);
  if (reference >> referenceBits !== 0n) throw new RangeError(`The reference ${reference} does not fit a GIAI-96`);
  return hex((GIAI_HEADER << 88n) | (partition << 82n) | (BigInt(gs1Prefix) << referenceBits) | reference, 24);
}

/** No scheme of GS1's has this first byte, so no reader takes the rest for one. */
const PLAIN_HEADER = "A5";
const IDS_OF_A_COMPANY = 10n ** 10n;

export interface EpcOwner {
  /** Blank for plain hex. */
  readonly gs1Prefix: string;
  /** When the company was made. It keeps the plain EPCs of two installations apart. */
  readonly createdAt: number;
}

/**
 * The EPC for an asset that has none. It comes from the asset's id, which is never given twice, even after a restore.
 * So no counter is needed, and a retry or a second job makes the same one.
 */
export function generatedEpc({ gs1Prefix, createdAt }: EpcOwner, assetId: number): string {
  const id = BigInt(assetId);
  if (gs1Prefix === "") return PLAIN_HEADER + hex(BigInt.asUintN(32, BigInt(createdAt)), 8) + hex(id, 14);
  // The whole id keeps apart the companies of one server that share a prefix. Its last ten digits always fit.
  const fits = id >> partitionOf(gs1Prefix).referenceBits === 0n;
  return giai96(gs1Prefix, fits ? id : id % IDS_OF_A_COMPANY);
}
