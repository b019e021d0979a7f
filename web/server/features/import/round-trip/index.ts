// Rows that come from an export. They change only the cells that were changed in the file.
import type { Circumstances } from "../../../../common/assets/life-cycle.ts";
import { readStamp, type Stamp } from "../../../../common/export/stamp.ts";
import type { RowChecks } from "../../../../common/import/checks.ts";
import { Fault, RowFault, type Warnings } from "../../../../common/import/problems.ts";
import type { Doubt, Questions } from "../../../../common/import/questions.ts";
import type { Outline } from "../../../../common/import/read-register.ts";
import type { SheetAsset } from "../../../../common/import/sheet-asset.ts";
import { lacksZerosOf } from "../../../../common/import/values/words.ts";
import { IDS_PER_COMPANY, type RootScope } from "../../../platform/scope/scope.ts";
import { codeKeyOf } from "../../assets/store/index.ts";
import type { AssetEdit } from "../../assets/store/rows.ts";
import type { AssetRow } from "../../assets/tables.ts";
import { checkedUpdate, type RowUpdate, statedEdit } from "../changes.ts";
import type { ImportedDetails } from "../details.ts";
import type { Directory } from "../directory/index.ts";
import { ConflictJudge } from "./conflicts.ts";
import { type Exported, ExportedAssets } from "./exported.ts";
import { mergeEdit, withoutUntouchedCells } from "./merge.ts";

const ADD_AS_NEW = [{ value: "add", label: { zh: "作为新资产导入", en: "Add them as new assets" } }];

const DELETED: Doubt = {
  kind: "deletedSinceExport",
  subject: "",
  column: null,
  text: {
    zh: "这些行的资产在导出之后已被删除。要重新添加吗？",
    en: "The assets of these rows have been deleted since the export. Should they be added again?",
  },
  choices: ADD_AS_NEW,
  once: true,
};

const RECODED: Doubt = {
  kind: "changedCode",
  subject: "",
  column: null,
  text: {
    zh: "这些行是导出的行，但资产编码不同了。它们是复制出来的新资产吗？导入不会修改编码，改编码请编辑该资产。",
    en: "These rows were exported with another code. Are they copies that stand for new assets? An import never changes a code: edit the asset for that.",
  },
  choices: ADD_AS_NEW,
  likely: "add",
  once: true,
};

/** What round trips need of a plan. */
export interface Planning {
  readonly outline: Outline;
  readonly directory: Directory;
  readonly checks: RowChecks;
  readonly details: ImportedDetails;
  readonly questions: Questions;
  readonly warnings: Warnings;
}

/** For one batch of rows. */
export class RoundTrips {
  private constructor(
    private readonly plan: Planning,
    private readonly exported: ExportedAssets,
    private readonly company: { id: number; createdAt: number },
  ) {}

  /** Undefined where no row has a stamp. */
  static async read(scope: RootScope, plan: Planning, rows: readonly SheetAsset[]): Promise<RoundTrips | undefined> {
    if (!rows.some(({ stamp }) => stamp)) return undefined;
    const stamps = rows.flatMap(({ stamp }) => readStamp(stamp ?? "") ?? []);
    const exported = await scope.snapshot((moment) => ExportedAssets.read(moment, stamps));
    const company = await scope.company().select(["id", "createdAt"]).executeTakeFirstOrThrow();
    return new RoundTrips(plan, exported, company);
  }

  /** Whether the row's stamp names an asset in the register. */
  knows(row: SheetAsset | undefined): boolean {
    const stamp = readStamp(row?.stamp ?? "");
    return stamp !== undefined && this.exported.current(stamp)?.deletedAt === null;
  }

  /** Undefined for a row that is to be imported like any other. `isCodeTaken`: some asset has the row's code. */
  outcomeOf(
    row: SheetAsset,
    isCodeTaken: boolean,
    now: Circumstances,
  ): { before: AssetRow; update: RowUpdate } | RowFault | undefined {
    if (!row.stamp) return undefined;
    const stamp = readStamp(row.stamp);
    if (!stamp) return new RowFault("stamp", new Fault("badStamp"));
    const exported = this.exported.find(stamp);
    if (!exported || exported.now.deletedAt !== null) {
      const isOwn =
        Math.floor(stamp.assetId / IDS_PER_COMPANY) === this.company.id && stamp.createdAt >= this.company.createdAt;
      return isOwn && !isCodeTaken ? this.#askToAdd(DELETED, row) : undefined;
    }
    const codeKeys = [exported.atExport.code, exported.now.code].map(codeKeyOf);
    if (row.code === null) return undefined;
    // An export that was saved as .csv and opened again has 1 for 001.
    const lostZeros = !isCodeTaken && lacksZerosOf(row.code ?? "", exported.atExport.code);
    if (row.code !== undefined && !lostZeros && !codeKeys.includes(codeKeyOf(row.code))) {
      const misplaced = new RowFault("stamp", new Fault("otherStamp", { value: exported.now.code }));
      return isCodeTaken ? misplaced : this.#askToAdd(RECODED, row);
    }
    const edit = this.#editOf(row, stamp, exported);
    const update = edit instanceof RowFault ? edit : checkedUpdate(edit, exported.now, now, this.plan.checks, row.row);
    return update instanceof RowFault ? update : { before: exported.now, update };
  }

  #editOf(row: SheetAsset, stamp: Stamp, exported: Exported): AssetEdit | RowFault {
    const { warnings } = this.plan;
    // A cell that was exported with a value and is blank now has been cleared on purpose.
    const edit = statedEdit(withoutUntouchedCells(row, stamp), exported.atExport, this.plan, true);
    if (edit instanceof RowFault) return edit;
    if (exported.changedBy.size > 0) warnings.add("changedSinceExport", row.row, null, { value: exported.now.code });
    const judge = new ConflictJudge(this.plan, row.row, exported, edit);
    const merged = mergeEdit(edit, exported, (conflict) => judge.prefersFile(conflict));
    return judge.refusal ?? merged;
  }

  #askToAdd(doubt: Doubt, { row, code }: SheetAsset): RowFault | undefined {
    const answer = this.plan.questions.ask(doubt, row, code ?? "");
    return answer instanceof Fault ? new RowFault("code", answer) : undefined;
  }
}
