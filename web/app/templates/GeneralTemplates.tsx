import { HTMLSelect } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import { LANGUAGES } from "../../common/language.ts";
import { listTemplates, STOCK_KINDS, STOCK_NAMES, type TemplateItem } from "../../common/templates/api.ts";
import { useCall } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { useAddressFilters } from "../ui/address.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { TemplateCards, TemplateSearch, useSearchText } from "./TemplateCards.tsx";
import { useTemplateText } from "./text.ts";

const FILTERS = { captions: z.enum(LANGUAGES).optional(), stock: z.enum(STOCK_KINDS).optional() };

export default function GeneralTemplates(): ReactElement {
  const t = useTemplateText();
  const own = useLanguage();
  const [{ captions = own, stock }, change] = useAddressFilters(FILTERS);
  const [search, setSearch] = useSearchText();
  const query = useCall(listTemplates, { kind: "general" });
  // A search looks through the templates of every stock.
  const isShown = (item: TemplateItem): boolean =>
    item.language === captions && (item.stock === stock || (search !== "" && !stock));
  const actions = (
    <>
      <TemplateSearch value={search} onChange={setSearch} />
      <HTMLSelect
        aria-label={t("stock")}
        value={stock ?? ""}
        options={[
          { value: "", label: t("commonSizes") },
          ...STOCK_KINDS.map((value) => ({ value, label: STOCK_NAMES[value][own] })),
        ]}
        onChange={({ target }) => change({ stock: STOCK_KINDS.find((each) => each === target.value) })}
      />
      <HTMLSelect
        aria-label={t("captions")}
        value={captions}
        options={[
          { value: "zh", label: "中文" },
          { value: "en", label: "English" },
        ]}
        onChange={({ target }) => change({ captions: LANGUAGES.find((each) => each === target.value) })}
      />
    </>
  );
  return (
    <Page title={t("general")} actions={actions}>
      <Loaded query={query}>{({ items }) => <TemplateCards items={items.filter(isShown)} search={search} />}</Loaded>
    </Page>
  );
}
