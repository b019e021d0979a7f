// The counters' notes and photos, as the last section of the report.

import type { ReactElement } from "react";
import { MAX_PAGE_LENGTH } from "../../common/api/fields.ts";
import type { Clock } from "../../common/clock.ts";
import { type CountNote, listNotes } from "../../common/inventory/notes.ts";
import { Photo } from "../attachments/AttachmentList.tsx";
import { call } from "../core/api.ts";
import { formatMoment, joined } from "../core/format.ts";
import { TableHead } from "../ui/TableHead.tsx";
import { useNoteText } from "./CountNotes.tsx";
import { useText } from "./text.ts";

/** Oldest first. One that arrives meanwhile shifts the pages, so a note may be read twice. */
export async function collectNotes(anlageninventurId: number, signal: AbortSignal): Promise<CountNote[]> {
  const all = new Map<number, CountNote>();
  for (let location = 0; ; location += MAX_PAGE_LENGTH) {
    const { notes } = await call(listNotes, { anlageninventurId, location, length: MAX_PAGE_LENGTH }, { signal });
    for (const note of notes) all.set(note.id, note);
    if (notes.length < MAX_PAGE_LENGTH) return [...all.values()].reverse();
  }
}

function NoteRow({ note, clock }: { note: CountNote; clock: Clock }): ReactElement {
  const t = useText();
  const noteText = useNoteText();
  const { id, text, photos } = note;
  return (
    <tr>
      <td className="report-code">
        <span>{note.assetCoding}</span>
      </td>
      <td>{note.assetName || t("unknownCode")}</td>
      <td className="report-remark">
        {text === "" && photos.length === 0 ? noteText("hiddenPhoto") : text}
        {photos.map((file) => (
          <Photo key={file.id} file={file} reach={{ owner: "scan", ownerId: id }} />
        ))}
      </td>
      <td>
        {joined(
          note.userName,
          note.depositSite,
          formatMoment(note.createTime, clock),
          note.isLate ? noteText("late") : "",
        )}
      </td>
    </tr>
  );
}

export function ReportNotes({ notes, clock }: { notes: readonly CountNote[]; clock: Clock }): ReactElement | null {
  const t = useText();
  const noteText = useNoteText();
  if (notes.length === 0) return null;
  return (
    <section>
      <h2>{noteText("title")}</h2>
      <table>
        <TableHead titles={[t("code"), t("assetName"), noteText("note"), noteText("notedBy")]} />
        <tbody>
          {notes.map((note) => (
            <NoteRow key={note.id} note={note} clock={clock} />
          ))}
        </tbody>
      </table>
    </section>
  );
}
