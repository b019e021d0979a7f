// A template's name, its versions, and a save that meets a colleague's.
import { Button, Dialog, DialogBody, DialogFooter, HTMLTable, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { KEPT_VERSIONS, listTemplateVersions, type TemplateVersion } from "../../../common/templates/api.ts";
import { formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { setWorkAside } from "../files/drafts.ts";
import { revert, templateOpening } from "../files/open.ts";
import { save, store } from "../files/save.ts";
import { attempt } from "../files/text.ts";
import { toDesign } from "../model/adopt.ts";
import { NO_SELECTION } from "../model/document.ts";
import { setLabel } from "../model/properties.ts";
import { useEditor } from "../state/editor.ts";
import { useDialogText } from "./text.ts";

interface Props {
  onClose: () => void;
  onSaved?: () => void;
}

export function NameDialog({ onClose, onSaved }: Props): ReactElement {
  const t = useDialogText();
  const editor = useEditor();
  const form = useForm({ name: editor.edit.design.labelName }, ({ name }) => ({
    name: !name.trim() && t("nameNeeded"),
  }));
  async function submit(): Promise<void> {
    editor.apply((edit) => setLabel(edit, { labelName: form.values.name.trim() }));
    await store(editor);
    onSaved?.();
  }
  return (
    <FormDialog title={t("saveAs")} onSubmit={submit} onClose={onClose} check={form.check}>
      <Field label={t("name")} help={t("whoSees")} error={form.errors.name} required>
        <InputGroup autoFocus maxLength={100} onFocus={(event) => event.target.select()} {...form.bind("name")} />
      </Field>
    </FormDialog>
  );
}

export function ConflictDialog({ theirs, onClose, onSaved }: Props & { theirs: TemplateVersion }): ReactElement {
  const t = useDialogText();
  const editor = useEditor();
  const { savedBy: name, savedAt, templateVersion } = theirs;
  function overwrite(): void {
    const { origin } = editor.state;
    onClose();
    void save(editor, onSaved, origin && { ...origin, templateVersion });
  }
  const actions = (
    <>
      <Button text={t("takeTheirs")} onClick={() => void revert(editor)} />
      <Button text={t("overwrite")} onClick={overwrite} />
      <Button intent="primary" text={t("saveCopy")} onClick={() => editor.set({ dialog: { kind: "name", onSaved } })} />
    </>
  );
  return (
    <Dialog isOpen title={t("conflict")} onClose={onClose}>
      <DialogBody>
        <p>{t("conflictCause", { name, version: templateVersion, time: savedAt ? formatMoment(savedAt) : "" })}</p>
        <p className="muted">{t("conflictHelp")}</p>
      </DialogBody>
      <DialogFooter actions={actions} />
    </Dialog>
  );
}

export function VersionsDialog({ onClose }: Props): ReactElement {
  const t = useDialogText();
  const editor = useEditor();
  const templateID = editor.state.origin?.templateID ?? "";
  const versions = useCall(listTemplateVersions, { templateID });
  const restore = (version: number): Promise<void> =>
    attempt(async () => {
      const { document } = await templateOpening(templateID, version);
      await setWorkAside(editor);
      // An older version brings back the design, and leaves the name as it is now.
      editor.apply(({ design: { labelName } }) => ({
        design: toDesign({ ...document, labelName }, editor.defaults),
        selection: NO_SELECTION,
      }));
      onClose();
    });
  return (
    <Dialog isOpen title={t("versions")} onClose={onClose}>
      <DialogBody>
        <p className="muted">{t("versionsHelp", { count: KEPT_VERSIONS })}</p>
        <Loaded query={versions}>
          {({ items }) => (
            <HTMLTable compact className="plain-table">
              <tbody>
                {items.map(({ templateVersion: version, savedBy, savedAt }) => (
                  <tr key={version}>
                    <th scope="row">{t("version", { version })}</th>
                    <td>
                      {savedAt && formatMoment(savedAt)}
                      <div className="muted">{savedBy}</div>
                    </td>
                    <td className="one-line">
                      <Button
                        size="small"
                        text={t("restore")}
                        aria-label={t("restoreNamed", { version })}
                        onClick={() => void restore(version)}
                      />
                    </td>
                  </tr>
                ))}
              </tbody>
            </HTMLTable>
          )}
        </Loaded>
      </DialogBody>
    </Dialog>
  );
}
