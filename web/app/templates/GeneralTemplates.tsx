import { HTMLSelect } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import { LANGUAGES } from "../../common/language.ts";
import { listTemplates } from "../../common/templates/api.ts";
import { useCall } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { useAddressFilters } from "../ui/address.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { TemplateCards, TemplateSearch, useSearchText } from "./TemplateCards.tsx";
import { useTemplateText } from "./text.ts";

const FILTERS = { captions: z.enum(LANGUAGES).optional() };

export default function GeneralTemplates(): ReactElement {
  const t = useTemplateText();
  const own = useLanguage();
  const [{ captions = own }, change] = useAddressFilters(FILTERS);
  const [search, setSearch] = useSearchText();
  const query = useCall(listTemplates, { kind: "general" });
  const actions = (
    <>
      <TemplateSearch value={search} onChange={setSearch} />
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
      <Loaded query={query}>
        {({ items }) => <TemplateCards items={items.filter(({ language }) => language === captions)} search={search} />}
      </Loaded>
    </Page>
  );
}
