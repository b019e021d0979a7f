// What an asset's history says of a recurring task that was done.

export const PLAN_KINDS = ["maintenance", "calibration", "inspection"] as const;
export type PlanKind = (typeof PLAN_KINDS)[number];

export const isPlanKind = (kind: string): kind is PlanKind => PLAN_KINDS.includes(kind as PlanKind);

export const DUE_RESULTS = ["passed", "failed", "skipped"] as const;
export type DueResult = (typeof DUE_RESULTS)[number];
