import "./shop.css";
import type { ReactNode } from "react";
import { listShop } from "../../common/shop/api.ts";
import { useLookup } from "../core/queries.ts";

/** The operator's banners or suppliers. With none, nothing at all. */
export function ShopCards({ category, title }: { category: "Introduction" | "Shop"; title?: string }): ReactNode {
  const items = useLookup(listShop, { category }).data?.items ?? [];
  if (items.length === 0) return null;
  return (
    <section className="stack">
      {title && <h2 className="section-title">{title}</h2>}
      <ul className="shop-cards">
        {items.map(({ title, description, link, image }) => (
          <li key={`${title} ${link}`} className="panel">
            {image && <img src={image} alt="" />}
            <strong>
              {link ? (
                <a href={link} target="_blank" rel="noreferrer">
                  {title}
                </a>
              ) : (
                title
              )}
            </strong>
            {description && <span className="muted">{description}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
