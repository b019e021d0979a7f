import type { ReactElement } from "react";
import { listShop } from "../../common/shop/api.ts";
import { useCall } from "../core/queries.ts";
import { defineText, useLanguage } from "../core/text.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { BUYING_GUIDE } from "./guide.ts";
import { ShopCards } from "./ShopCards.tsx";

const useText = defineText("shop", { title: { zh: "采购咨询", en: "Procurement consultation" } });

function Guide(): ReactElement {
  const language = useLanguage();
  return (
    <div className="buying-guide">
      {BUYING_GUIDE.map(({ title, points }) => (
        <section key={title.en} className="panel">
          <h2 className="section-title">{title[language]}</h2>
          <ul>
            {points.map((point) => (
              <li key={point.en}>{point[language]}</li>
            ))}
          </ul>
        </section>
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
