import { Button, Dialog, DialogBody, DialogFooter, Tag } from "@blueprintjs/core";
import { Annotation } from "@blueprintjs/icons";
import "../assets/assets.css";
import { type ReactElement, useState } from "react";
import { Link } from "react-router-dom";
import { type CountNote, listNotes } from "../../common/inventory/notes.ts";
import type { OrderDetails } from "../../common/inventory/orders.ts";
import { PlaceLink } from "../assets/PlaceLink.tsx";
import { assetPath } from "../assets/paths.ts";
import { AttachmentList } from "../attachments/AttachmentList.tsx";
import { formatCount, formatMoment } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { defineText } from "../core/text.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { useCommonText } from "../ui/text.ts";

export const useNoteText = defineText("countNotes", {
  title: { zh: "备注和照片", en: "Notes and photos" },
  note: { zh: "备注", en: "Note" },
  notedBy: { zh: "记录人", en: "Noted by" },
  late: { zh: "盘点结束后送达", en: "Arrived after the order was finished" },
  hiddenPhoto: {
    zh: "一张照片。它可能含有价格，所以您看不到。",
    en: "A photo, which is hidden from you because it may show prices.",
  },
});

function Note({ note }: { note: CountNote }): ReactElement {
  const t = useNoteText();
  const { assetId, assetCoding, text, photos } = note;
  return (
    <li>
      <div className="row">
        <strong>{assetId === null ? assetCoding : <Link to={assetPath(assetId)}>{assetCoding}</Link>}</strong>
        <span>{note.assetName}</span>
        <PlaceLink text={note.depositSite} />
        {note.isLate && <Tag minimal>{t("late")}</Tag>}
        <span className="grow" />
        <span className="muted">
          {note.userName} · {formatMoment(note.createTime)}
        </span>
      </div>
      {text !== "" && <p>{text}</p>}
      {text === "" && photos.length === 0 && <p className="muted">{t("hiddenPhoto")}</p>}
      <AttachmentList files={photos} reach={{ owner: "scan", ownerId: note.id }} />
    </li>
  );
}

/** A button that shows what the order's counters noted and photographed. */
export function CountNotes({ order }: { order: OrderDetails }): ReactElement {
  const t = useNoteText();
  const common = useCommonText();
  const [page, setPage] = useState<number>();
  const isOpen = page !== undefined;
  const query = useCall(listNotes, { anlageninventurId: order.id, ...usePaging(page) }, { enabled: isOpen });
  const close = (): void => setPage(undefined);
  return (
    <>
      <Button icon={<Annotation />} text={`${t("title")} ${formatCount(order.notes)}`} onClick={() => setPage(1)} />
      <Dialog
        isOpen={isOpen}
        isCloseButtonShown={false}
        title={t("title")}
        className="order-dialog"
        style={{ width: 720 }}
        onClose={close}
      >
        <DialogBody>
          <Loaded query={query}>
            {({ notes, total }) => (
              <>
                <ol className="history">
                  {notes.map((note) => (
                    <Note key={note.id} note={note} />
                  ))}
                </ol>
                <Pager page={page} total={total} onPage={setPage} />
              </>
            )}
          </Loaded>
        </DialogBody>
        <DialogFooter actions={<Button text={common("close")} onClick={close} />} />
      </Dialog>
    </>
  );
}
