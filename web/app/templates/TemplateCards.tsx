import { Button, InputGroup, Menu, MenuItem, NonIdealState, Tag } from "@blueprintjs/core";
import { More, Search } from "@blueprintjs/icons";
import type { ReactElement, ReactNode } from "react";
import { z } from "zod";
import { Permission } from "../../common/api/permissions.ts";
import { fold } from "../../common/fold.ts";
import { labelWorker } from "../../common/labels/worker-client.ts";
import { readTemplate, type TemplateItem } from "../../common/templates/api.ts";
import { call } from "../core/api.ts";
import { download } from "../core/files.ts";
import { formatMoment } from "../core/format.ts";
import { useMay } from "../core/session.ts";
import { useStored } from "../core/stored.ts";
import { currentTemplate } from "../printing/remembered.ts";
import { useAddressFilters } from "../ui/address.ts";
import { showError } from "../ui/feedback.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { MenuPopover } from "../ui/MenuPopover.tsx";
import { useCommonText } from "../ui/text.ts";
import { TemplateThumbnail } from "./TemplateThumbnail.tsx";
import { useTemplateText } from "./text.ts";

export async function contentOf({ templateID, templateVersion }: TemplateItem): Promise<string> {
  return (await call(readTemplate, { templateID, templateVersion })).templateContent;
}

async function exportFile(item: TemplateItem): Promise<void> {
  const document = await labelWorker().parseLabel(await contentOf(item));
  const text = await labelWorker().saveLabel({ ...document, labelName: item.templateName });
  download(new Blob([text]), `${item.templateName}.wdfx`);
}

const FILTERS = { search: z.string().optional() };

export function useSearchText(): [string, (text: string) => void] {
  const [{ search = "" }, change] = useAddressFilters(FILTERS);
  return [search, (text) => change({ search: text })];
}

export function TemplateSearch({ value, onChange }: { value: string; onChange: (text: string) => void }): ReactElement {
  const label = useTemplateText()("search");
  return (
    <InputGroup
      type="search"
      leftIcon={<Search />}
      aria-label={label}
      placeholder={label}
      value={value}
      onValueChange={onChange}
    />
  );
}

function TemplateCard({ item, more }: { item: TemplateItem; more: ReactNode }): ReactElement {
  const t = useTemplateText();
  const common = useCommonText();
  const may = useMay();
  const { templateID, templateName, savedAt, savedBy } = item;
  const isCurrent = useStored(currentTemplate) === templateID;
  const choose = (): void => currentTemplate.set(templateID);
  const menu = (
    <Menu>
      <MenuItem text={t("use")} disabled={isCurrent} onClick={choose} />
      <MenuItem text={t("export")} onClick={() => exportFile(item).catch(showError)} />
      {more}
    </Menu>
  );
  return (
    <li className="panel template-card" aria-label={templateName}>
      <TemplateThumbnail template={item} />
      <h2 title={templateName}>{templateName}</h2>
      {savedAt && (
        <div className="muted template-saved">{t("savedBy", { time: formatMoment(savedAt), name: savedBy })}</div>
      )}
      <div className="row">
        {may([Permission.printLabels]) && (
          <LinkButton size="small" to={`/asset/print?template=${templateID}`} onClick={choose} text={t("print")} />
        )}
        {may([Permission.designLabels]) && (
          <LinkButton
            size="small"
            to={`/editor?id=${templateID}`}
            text={item.isGeneral ? t("adapt") : common("edit")}
          />
        )}
        <span className="grow number">
          {isCurrent && (
            <Tag minimal intent="primary">
              {t("current")}
            </Tag>
          )}
        </span>
        <MenuPopover placement="bottom-end" content={menu}>
          <Button size="small" variant="minimal" icon={<More />} aria-label={t("more")} />
        </MenuPopover>
      </div>
    </li>
  );
}

interface TemplateCardsProps {
  items: readonly TemplateItem[];
  search: string;
  /** Further items of a card's menu. */
  more?: (item: TemplateItem) => ReactNode;
}

export function TemplateCards({ items, search, more }: TemplateCardsProps): ReactElement {
  const t = useTemplateText();
  // Sizes are typed with x or *, and named with ×.
  const plain = (text: string): string => fold(text).replace(/[×*]/g, "x").replace(/\s/g, "");
  const shown = items.filter(({ templateName }) => plain(templateName).includes(plain(search)));
  if (shown.length === 0) return <NonIdealState title={t("noMatch")} />;
  return (
    <ul className="template-cards">
      {shown.map((item) => (
        <TemplateCard key={item.templateID} item={item} more={more?.(item)} />
      ))}
    </ul>
  );
}
