import "./attachments.css";
import { Button, Checkbox, Dialog, DialogBody, DialogFooter } from "@blueprintjs/core";
import { Cross, Document } from "@blueprintjs/icons";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useState } from "react";
import { type Attachment, attachmentFile, type OwnerKind } from "../../common/attachments/api.ts";
import { KILOBYTE, sizeText } from "../../common/limits.ts";
import { call } from "../core/api.ts";
import { download } from "../core/files.ts";
import { formatMoment } from "../core/format.ts";
import { useSeesPrices } from "../core/session.ts";
import { showError } from "../ui/feedback.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { useObjectUrl } from "../ui/object-url.ts";
import { useCommonText } from "../ui/text.ts";
import { useAttachmentText } from "./text.ts";

/** Empty for uploads that are not attached yet. */
export interface Reach {
  owner?: OwnerKind;
  ownerId?: number;
}

interface FileProps {
  file: Attachment;
  reach: Reach;
}

/** A file never changes, so it is kept apart from the calls that every write reads again. */
function useBytes({ file, reach }: FileProps, thumbnail: boolean): UseQueryResult<Blob> {
  return useQuery({
    queryKey: ["attachment", file.id, thumbnail],
    queryFn: ({ signal }) => call(attachmentFile, { id: file.id, ...reach, thumbnail }, { signal }),
    enabled: file.isPicture,
    staleTime: Infinity,
    gcTime: thumbnail ? undefined : 0,
  });
}

function Thumbnail(props: FileProps): ReactElement {
  const url = useObjectUrl(useBytes(props, true).data);
  return <span className="attachment-thumbnail">{url ? <img src={url} alt="" /> : <Document size={20} />}</span>;
}

/** For paper, where a thumbnail would show too little. */
export function Photo(props: FileProps): ReactNode {
  const query = useBytes(props, false);
  const url = useObjectUrl(query.data);
  return <Loaded query={query}>{() => <img src={url} alt={props.file.name} />}</Loaded>;
}

function PictureDialog({ onClose, ...props }: FileProps & { onClose: () => void }): ReactElement {
  const t = useAttachmentText();
  const common = useCommonText();
  const query = useBytes(props, false);
  const { data } = query;
  const url = useObjectUrl(data);
  const { name } = props.file;
  return (
    <Dialog isOpen className="attachment-dialog" title={name} isCloseButtonShown={false} onClose={onClose}>
      <DialogBody useOverflowScrollContainer={false}>
        <Loaded query={query}>{() => <img src={url} alt={name} />}</Loaded>
      </DialogBody>
      <DialogFooter
        actions={
          <>
            {data && <Button text={t("download")} onClick={() => download(data, name)} />}
            <Button text={common("close")} onClick={onClose} />
          </>
        }
      />
    </Dialog>
  );
}

interface AttachmentListProps {
  files: readonly Attachment[];
  reach?: Reach;
  /** Both are absent where the user may only look. */
  onRemove?: (file: Attachment) => void;
  onMark?: (file: Attachment, showsPrices: boolean) => void;
}

/** A picture opens in a dialog. Any other file is downloaded, and never shown in the page. */
export function AttachmentList({ files, reach = {}, onRemove, onMark }: AttachmentListProps): ReactNode {
  const t = useAttachmentText();
  const seesPrices = useSeesPrices();
  const [shown, setShown] = useState<Attachment>();
  if (files.length === 0) return null;

  function open(file: Attachment): void {
    if (file.isPicture) setShown(file);
    else call(attachmentFile, { id: file.id, ...reach }).then((bytes) => download(bytes, file.name), showError);
  }
  return (
    <>
      <ul className="attachments">
        {files.map((file) => (
          <li key={file.id}>
            <button type="button" className="attachment-open" onClick={() => open(file)}>
              <Thumbnail file={file} reach={reach} />
              <span className="grow">
                <span className="attachment-name">{file.name}</span>
                <small className="muted">
                  {[sizeText(Math.max(file.size, KILOBYTE)), file.userName, formatMoment(file.createTime)].join(" · ")}
                </small>
              </span>
            </button>
            {onMark && seesPrices && (
              <span title={t("showsPricesHint")}>
                <Checkbox
                  label={t("showsPrices")}
                  checked={file.showsPrices}
                  onChange={({ target }) => onMark(file, target.checked)}
                />
              </span>
            )}
            {onRemove && (
              <Button
                variant="minimal"
                icon={<Cross />}
                aria-label={t("removeNamed", { name: file.name })}
                onClick={() => onRemove(file)}
              />
            )}
          </li>
        ))}
      </ul>
      {shown && <PictureDialog file={shown} reach={reach} onClose={() => setShown(undefined)} />}
    </>
  );
}
