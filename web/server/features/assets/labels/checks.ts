// Checks the labels that a write has left unchecked, in short transactions. What is left to do is stored, so any
// server can finish what another began.

import { setTimeout } from "node:timers/promises";
import type { IdField } from "../../../../common/assets/search/fields.ts";
import { monthOf } from "../../../../common/books/months.ts";
import { showsField } from "../../../../common/printing/shown.ts";
import type { Route, Services } from "../../../platform/http/route.ts";
import { scopeOfCompany } from "../../../platform/scope/open.ts";
import { RootScope, type Scope, type WriteScope } from "../../../platform/scope/scope.ts";
import { leftLabelsUnchecked, noteRenames, type Renamed } from "../../accounts/renames.ts";
import { readBookState } from "../book-state.ts";
import { AssetSet } from "../search/asset-set.ts";
import { withId } from "../search/columns.ts";
import { assetsWith } from "../search/find.ts";
import { readShows } from "./compare.ts";
import { FIELDS_NAMING } from "./current.ts";
import { CHECKED_AT_ONCE, checkLabels } from "./outdated.ts";
import { editLabelSet, readLabelSet } from "./sets.ts";

/** A request waits no longer for its labels. Their check goes on after its answer. */
const LONGEST_WAIT_MS = 5000;

const ID_FIELD_OF = {
  department: "departmentId",
  staff: "staffId",
  classification: "classificationId",
} as const satisfies Partial<Record<Renamed, IdField>>;
const NAMED = Object.keys(ID_FIELD_OF) as (keyof typeof ID_FIELD_OF)[];

/** The printed assets whose labels may show one of these names. One in the bin is checked when it comes back. */
async function assetsNaming(scope: Scope, renames: readonly { kind: Renamed; id: number }[]): Promise<AssetSet> {
  const distinct = await scope.select("labelForms").select("shows").distinct().execute();
  const forms = distinct.map(({ shows }) => readShows(shows));
  if (forms.length === 0) return new AssetSet();
  const printed = await assetsWith(scope, "printed");
  if (renames.some(({ kind }) => kind === "company")) return printed;

  let found = new AssetSet();
  for (const kind of NAMED) {
    // A category's method decides the net value.
    const fields = kind === "classification" ? ([...FIELDS_NAMING[kind], "netValue"] as const) : FIELDS_NAMING[kind];
    const ids = renames.filter((each) => each.kind === kind).map(({ id }) => id);
    if (ids.length === 0 || !forms.some((form) => showsField(form, fields))) continue;
    const named = kind === "department" ? (await scope.departmentTree()).withDescendants(ids) : ids;
    found = found.or(await withId(scope, printed, ID_FIELD_OF[kind], named));
  }
  return found;
}

/** False once nothing is left. */
async function checkSome(tx: WriteScope): Promise<boolean> {
  const renames = await tx.delete("renames").returning(["kind", "id"]).execute();
  if (renames.length > 0) {
    const named = await assetsNaming(tx, renames);
    await editLabelSet(tx, "unchecked", named, named);
  }
  const unchecked = await readLabelSet(tx, "unchecked");
  if (unchecked.size === 0) return false;
  const ids = unchecked.ids(0, CHECKED_AT_ONCE);
  await checkLabels(tx, await tx.db.selectFrom("assets").selectAll().where(tx.among("id", ids)).execute());
  await editLabelSet(tx, "unchecked", AssetSet.of(ids));
  return unchecked.size > ids.length;
}

/** After the writes of a request or of a job. It costs nothing unless they have left labels unchecked. */
export async function finishLabelChecks(scope: RootScope, stopping?: AbortSignal): Promise<void> {
  if (leftLabelsUnchecked.delete(scope.actor)) await scope.afterAnswer().writeInSteps(checkSome, stopping);
}

/** The same route, which answers once the labels are checked, so that its caller's next count is right. */
export function withLabelChecks(route: Route): Route {
  return {
    ...route,
    async handle(context) {
      const { scope, server } = context;
      const result = await route.handle(context);
      if (!(scope instanceof RootScope && leftLabelsUnchecked.has(scope.actor))) return result;
      const checking = finishLabelChecks(scope, server.stopping);
      // The write itself is saved, so a failure is only logged. The upkeep will try again.
      server.background(() => checking);
      await Promise.race([checking.catch(() => {}), setTimeout(LONGEST_WAIT_MS, undefined, { ref: false })]);
      return result;
    },
  };
}

/** A net value changes with this text, though nothing is written to its asset. */
export async function valuationOf(scope: Scope): Promise<string> {
  const { timing } = await readBookState(scope);
  return `${monthOf(scope.today())} ${timing}`;
}

async function noteNewValuations({ database }: Services): Promise<void> {
  const valued = database.reader.selectFrom("labelForms").where("valuation", "is not", null);
  for (const form of await valued.select(["companyId", "valuation"]).distinct().execute()) {
    const scope = await scopeOfCompany(database, form.companyId);
    const valuation = await valuationOf(scope);
    if (form.valuation === valuation) continue;
    await scope.write(async (tx) => {
      await tx.update("labelForms").set({ valuation }).where("valuation", "=", form.valuation).execute();
      await noteRenames(tx, "company", [tx.companyId]);
    });
  }
}

/** For a new month, after an upgrade, and after a server has stopped in the middle. */
export async function checkLeftLabels(server: Services): Promise<void> {
  const { database, stopping } = server;
  await noteNewValuations(server);
  const unchecked = database.reader.selectFrom("labelSets").select("companyId").where("name", "=", "unchecked");
  const waiting = await database.reader.selectFrom("renames").select("companyId").union(unchecked).execute();
  for (const { companyId } of waiting) {
    const scope = await scopeOfCompany(database, companyId);
    await scope.writeInSteps(checkSome, stopping);
  }
}
