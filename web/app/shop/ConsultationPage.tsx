import type { ReactElement } from "react";
import { listShop } from "../../common/shop/api.ts";
import { useCall } from "../core/queries.ts";
import { defineText, useLanguage } from "../core/text.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Panel } from "../ui/Panel.tsx";
import { BUYING_GUIDE } from "./guide.ts";
import { ShopCards } from "./ShopCards.tsx";

const useText = defineText("shop", { title: { zh: "采购咨询", en: "Procurement consultation" } });

function Guide(): ReactElement {
  const language = useLanguage();
  return (
    <div className="buying-guide">
      {BUYING_GUIDE.map(({ title, points }) => (
        <Panel key={title.en} title={title[language]}>
          <ul>
            {points.map((point) => (
              <li key={point.en}>{point[language]}</li>
            ))}
          </ul>
        </Panel>
      ))}
    </div>
  );
}

export default function ConsultationPage(): ReactElement {
  const query = useCall(listShop, { category: "Shop" });
  return (
    <Page title={useText()("title")}>
      <Loaded query={query}>{({ items }) => (items.length > 0 ? <ShopCards category="Shop" /> : <Guide />)}</Loaded>
    </Page>
  );
}
