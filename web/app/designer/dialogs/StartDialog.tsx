import { Button, Dialog, DialogBody } from "@blueprintjs/core";
import { Trash } from "@blueprintjs/icons";
import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { listTemplates } from "../../../common/templates/api.ts";
import { isOfThisTab } from "../../core/drafts.ts";
import { formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { TemplateThumbnail } from "../../templates/TemplateThumbnail.tsx";
import { confirm } from "../../ui/feedback.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { useCommonText } from "../../ui/text.ts";
import { type LabelDraft, labelDrafts } from "../files/drafts.ts";
import { blankOpening, openDraft, openFile, openInstead, templateOpening } from "../files/open.ts";
import { SizeControls } from "../inspector/LabelSections.tsx";
import { toDesign } from "../model/adopt.ts";
import { conformLabel } from "../model/rules.ts";
import { useEditor } from "../state/editor.ts";
import { useDialogText } from "./text.ts";

function Drafts(): ReactElement | null {
  const t = useDialogText();
  const common = useCommonText();
  const editor = useEditor();
  const store = labelDrafts(editor.userId);
  const query = useQuery({ queryKey: ["label drafts"], queryFn: () => store.list(), gcTime: 0 });
  const isOpen = (draft: LabelDraft): boolean => isOfThisTab(draft) && draft.record === editor.state.draftKey;
  const drafts = query.data?.filter((draft) => !isOpen(draft));
  async function discard(draft: LabelDraft): Promise<void> {
    const message = t("discardQuestion", { name: draft.title });
    if (!(await confirm({ message, action: common("delete") }))) return;
    await store.remove(draft);
    await query.refetch();
  }
  if (!drafts?.length) return null;
  return (
    <>
      <h3>{t("drafts")}</h3>
      <ul className="designer-list">
        {drafts.map((draft) => (
          <li key={`${draft.tabId} ${draft.record}`}>
            <button type="button" className="designer-draft" onClick={() => void openDraft(editor, draft)}>
              <span className="designer-cut">{draft.title}</span>
              <span className="muted">{formatMoment(draft.changedAt)}</span>
            </button>
            <Button
              variant="minimal"
              size="small"
              icon={<Trash />}
              aria-label={t("discardNamed", { name: draft.title })}
              onClick={() => void discard(draft)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

export function StartDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useDialogText();
  const editor = useEditor();
  const language = useLanguage();
  const templates = useCall(listTemplates, { kind: "general" });
  const [blank, setBlank] = useState(() => toDesign(editor.defaults.document, editor.defaults));
  return (
    <Dialog isOpen title={t("start")} className="designer-start" onClose={onClose}>
      <DialogBody>
        <div className="designer-blank">
          <h3>{t("blank")}</h3>
          <div className="designer-controls">
            <SizeControls size={blank} onChange={(size) => setBlank(conformLabel({ ...blank, ...size }))} />
            <Button
              className="designer-wide"
              intent="primary"
              text={t("create")}
              onClick={() =>
                void openInstead(editor, async () =>
                  blankOpening(editor.defaults, { labelWidth: blank.labelWidth, labelHeight: blank.labelHeight }),
                )
              }
            />
            <Button
              className="designer-wide"
              variant="minimal"
              text={t("fromFile")}
              onClick={() => void openFile(editor)}
            />
          </div>
          <Drafts />
        </div>
        <div className="grow">
          <h3>{t("fromTemplate")}</h3>
          <Loaded query={templates}>
            {({ items }) => (
              <div className="designer-gallery">
                {items
                  .filter((template) => template.language === language)
                  .map((template) => (
                    <button
                      key={template.templateID}
                      type="button"
                      aria-label={template.templateName}
                      onClick={() => void openInstead(editor, () => templateOpening(template.templateID))}
                    >
                      <TemplateThumbnail template={template} />
                      {template.templateName}
                    </button>
                  ))}
              </div>
            )}
          </Loaded>
        </div>
      </DialogBody>
    </Dialog>
  );
}
