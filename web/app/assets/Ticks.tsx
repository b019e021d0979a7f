// Ticks last through paging and searching, so some of them may be out of sight. These bring them back into it.

import { EyeOff } from "@blueprintjs/icons";
import { Scrolling } from "../ui/Scrolling.tsx";
import "./assets.css";
import { Button, Checkbox, PopoverNext } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { formatCount } from "../core/format.ts";
import { useListText } from "./list-text.ts";
import type { Picked, Ticked } from "./selection.ts";

/** More would make the page slow, and nobody would read them. */
const MAX_LISTED = 200;

function More({ assets }: { assets: readonly Ticked[] }): ReactNode {
  const t = useListText();
  return (
    assets.length > MAX_LISTED && (
      <div className="muted">{t("andMore", { total: formatCount(assets.length - MAX_LISTED) })}</div>
    )
  );
}

/** Says how many ticked assets are not among the rows shown, and lets each be unticked. */
export function HiddenTicks({ picked, shown }: { picked: Picked; shown?: readonly { id: number }[] }): ReactNode {
  const t = useListText();
  const shownIds = new Set(shown?.map(({ id }) => id));
  const hidden = picked.ticked.filter(({ id }) => !shownIds.has(id));
  if (!shown || hidden.length === 0) return null;
  const list = (
    <div className="ticked-list ticked-popover">
      {hidden.slice(0, MAX_LISTED).map((asset) => (
        <Checkbox
          key={asset.id}
          checked
          label={`${asset.assetCoding} ${asset.assetName}`}
          onChange={() => picked.set([asset], false)}
        />
      ))}
      <More assets={hidden} />
    </div>
  );
  return (
    <PopoverNext content={list} placement="top-start">
      <Button variant="outlined" icon={<EyeOff />} text={t("notShown", { total: formatCount(hidden.length) })} />
    </PopoverNext>
  );
}

/** A question about assets, with the names of those that were ticked. */
export function QuestionAbout({ text, assets }: { text: string; assets: readonly Ticked[] }): ReactElement {
  return (
    <>
      <p>{text}</p>
      {assets.length > 0 && (
        <Scrolling className="ticked-list">
          {assets.slice(0, MAX_LISTED).map(({ id, assetCoding, assetName }) => (
            <div key={id}>{`${assetCoding} ${assetName}`}</div>
          ))}
          <More assets={assets} />
        </Scrolling>
      )}
    </>
  );
}
