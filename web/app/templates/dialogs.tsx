import { HTMLSelect, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { KEPT_VERSIONS, listTemplateVersions, saveTemplate, type TemplateItem } from "../../common/templates/api.ts";
import { formatMoment } from "../core/format.ts";
import { useAction, useCall } from "../core/queries.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { contentOf } from "./TemplateCards.tsx";
import { TemplateThumbnail } from "./TemplateThumbnail.tsx";
import { useTemplateText } from "./text.ts";

interface DialogProps {
  item: TemplateItem;
  onClose: () => void;
}

export function RenameDialog({ item, onClose }: DialogProps): ReactElement {
  const t = useTemplateText();
  const save = useAction(saveTemplate, { quiet: true });
  const form = useForm({ name: item.templateName }, ({ name }) => ({ name: !name.trim() && t("nameNeeded") }));
  const submit = async (): Promise<unknown> =>
    save.mutateAsync({ ...item, templateName: form.values.name, templateContent: await contentOf(item) });
  return (
    <FormDialog title={t("rename")} check={form.check} onSubmit={submit} onClose={onClose}>
      <Field label={t("name")} required error={form.errors.name}>
        <InputGroup autoFocus maxLength={100} {...form.bind("name")} />
      </Field>
    </FormDialog>
  );
}

export function VersionsDialog({ item, onClose }: DialogProps): ReactElement {
  const t = useTemplateText();
  const save = useAction(saveTemplate, { quiet: true });
  const versions = useCall(listTemplateVersions, { templateID: item.templateID });
  const [templateVersion, setVersion] = useState(item.templateVersion);
  const chosen = { ...item, templateVersion };
  async function restore(): Promise<void> {
    if (templateVersion !== item.templateVersion)
      await save.mutateAsync({ ...item, templateContent: await contentOf(chosen) });
  }
  return (
    <FormDialog
      title={`${t("versions")} · ${item.templateName}`}
      submitText={t("restore")}
      onSubmit={restore}
      onClose={onClose}
    >
      <Loaded query={versions}>
        {({ items }) => (
          <Field label={t("versions")} help={t("versionsHelp", { kept: KEPT_VERSIONS })}>
            <HTMLSelect
              fill
              value={templateVersion}
              options={items.map(({ templateVersion: number, savedAt, savedBy }) => ({
                value: number,
                label: `${t("version", { number })} · ${t("savedBy", { time: formatMoment(savedAt ?? 0), name: savedBy })}`,
              }))}
              onChange={({ target }) => setVersion(Number(target.value))}
            />
          </Field>
        )}
      </Loaded>
      <TemplateThumbnail template={chosen} />
    </FormDialog>
  );
}
