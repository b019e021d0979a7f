// The company's choices of sources, and those that version 0.1.0 kept in this browser.
import { z } from "zod";
import { isSource, matchColumn, type Source } from "../../common/printing/bindings.ts";
import { chooseSource, type FieldChoice, listChoices } from "../../common/printing/choices.ts";
import { call } from "../core/api.ts";
import { session, sessionAllows } from "../core/session.ts";
import { stored } from "../core/stored.ts";

/** By templateID, then by column. Nothing is added to it any more. */
const browserChoices = stored("bindings", z.record(z.string(), z.record(z.string(), z.string())), {});

export function choicesInBrowser(templateID: string): Map<string, Source> {
  const entries = Object.entries(browserChoices.get()[templateID] ?? {});
  return new Map(entries.filter((entry): entry is [string, Source] => isSource(entry[1])));
}

export function forgetInBrowser(templateID: string, column: string): void {
  const all = browserChoices.get();
  const { [column]: forgotten, ...others } = all[templateID] ?? {};
  if (forgotten !== undefined) browserChoices.set({ ...all, [templateID]: others });
}

/**
 * A choice in this browser becomes the company's if it answers an open question. One that would change what
 * colleagues print today stays here, and the print page asks about it.
 */
export async function readChoices(templateID: string): Promise<FieldChoice[]> {
  const { choices } = await call(listChoices, { templateID });
  const user = session.get();
  if (!user || !sessionAllows(user, chooseSource.access)) return choices;
  for (const [column, source] of choicesInBrowser(templateID)) {
    const isOpen = matchColumn(column).quality !== "exact" && !choices.some((choice) => choice.column === column);
    // What cannot be moved now stays where it is, for the next time.
    const moved = isOpen && (await call(chooseSource, { templateID, column, source, seen: null }).catch(() => {}));
    if (moved) choices.push(moved);
    if (choices.some((choice) => choice.column === column && choice.source === source)) {
      forgetInBrowser(templateID, column);
    }
  }
  return choices;
}
