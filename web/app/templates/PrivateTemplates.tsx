import { Button, MenuDivider, MenuItem, NonIdealState } from "@blueprintjs/core";
import { type ReactElement, useRef, useState } from "react";
import { labelWorker } from "../../common/labels/worker-client.ts";
import { describeFailure } from "../../common/printing/failures.ts";
import { deleteTemplate, listTemplates, saveTemplate, type TemplateItem } from "../../common/templates/api.ts";
import { bytesOf } from "../core/files.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { confirm, showError, showSuccess } from "../ui/feedback.tsx";
import { HiddenFileInput } from "../ui/HiddenFileInput.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { useCommonText } from "../ui/text.ts";
import { RenameDialog, VersionsDialog } from "./dialogs.tsx";
import { contentOf, TemplateCards, TemplateSearch, useSearchText } from "./TemplateCards.tsx";
import { useTemplateText } from "./text.ts";

const MAX_NAME = 100;

function ImportButton(): ReactElement {
  const t = useTemplateText();
  const language = useLanguage();
  const input = useRef<HTMLInputElement>(null);
  const save = useAction(saveTemplate, { quiet: true });
  async function importFiles(files: readonly File[]): Promise<void> {
    for (const file of files) {
      try {
        const document = await labelWorker().parseLabel(await bytesOf(file), { fileName: file.name });
        const name = (document.labelName.trim() || file.name).slice(0, MAX_NAME);
        await save.mutateAsync({ templateName: name, templateContent: await labelWorker().saveLabel(document) });
        showSuccess(t("imported", { name }));
      } catch (error) {
        showError(t("fileFailed", { name: file.name, reason: describeFailure(error, language) }));
      }
    }
  }
  return (
    <>
      <Button text={t("import")} loading={save.isPending} onClick={() => input.current?.click()} />
      <HiddenFileInput ref={input} multiple accept=".wdfx,.json" onFiles={importFiles} />
    </>
  );
}

export default function PrivateTemplates(): ReactElement {
  const t = useTemplateText();
  const common = useCommonText();
  const [search, setSearch] = useSearchText();
  const [dialog, setDialog] = useState<{ Dialog: typeof RenameDialog; item: TemplateItem }>();
  const query = useCall(listTemplates, { kind: "private" });
  const save = useAction(saveTemplate, { quiet: true });
  const remove = useAction(deleteTemplate);

  async function duplicate(item: TemplateItem): Promise<void> {
    const templateName = t("copyName", { name: item.templateName.slice(0, MAX_NAME - 10) });
    await save.mutateAsync({ templateName, templateContent: await contentOf(item), copyOf: item.templateID });
  }
  async function askToDelete({ templateID, templateVersion, templateName: name }: TemplateItem): Promise<void> {
    if (!(await confirm({ message: t("deleteAsk", { name }), action: common("delete") }))) return;
    remove.mutate({ templateID, templateVersion }, { onSuccess: () => showSuccess(common("deleted")) });
  }
  const more = (item: TemplateItem): ReactElement => (
    <>
      <MenuItem text={t("rename")} onClick={() => setDialog({ Dialog: RenameDialog, item })} />
      <MenuItem text={t("copy")} onClick={() => duplicate(item).catch(showError)} />
      <MenuItem text={t("versions")} onClick={() => setDialog({ Dialog: VersionsDialog, item })} />
      <MenuDivider />
      <MenuItem intent="danger" text={common("delete")} onClick={() => askToDelete(item)} />
    </>
  );
  const actions = (
    <>
      <TemplateSearch value={search} onChange={setSearch} />
      <ImportButton />
      <LinkButton intent="primary" to="/editor" text={t("create")} />
    </>
  );
  const toGeneral = <LinkButton to="/template/public" text={t("general")} />;
  return (
    <Page title={t("private")} actions={actions}>
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <NonIdealState title={t("empty")} description={t("emptyHelp")} action={toGeneral} />
          ) : (
            <TemplateCards items={items} search={search} more={more} />
          )
        }
      </Loaded>
      {dialog && <dialog.Dialog item={dialog.item} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}
