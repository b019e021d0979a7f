// One field for a scanner and for a search. Enter takes only an exact code, so a scan never adds a near match.
import "./asset-finder.css";
import { InputGroup } from "@blueprintjs/core";
import { Search, Tick } from "@blueprintjs/icons";
import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { assetDetails, findAsset } from "../../common/assets/api.ts";
import { findAnything } from "../../common/assets/find.ts";
import type { AssetStatus } from "../../common/assets/model.ts";
import { type Asset, listAssets } from "../../common/assets/query.ts";
import { codeOfScan } from "../../common/inventory/model.ts";
import { call, isRefusal, messageOf } from "../core/api.ts";
import { formatCount, joined } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { defineText } from "../core/text.ts";
import { showError } from "../ui/feedback.tsx";
import { useSettled } from "../ui/settled.ts";
import { StatusTag } from "./StatusTag.tsx";

const useText = defineText("assetFinder", {
  addByCode: { zh: "输入或扫描资产编码，或按关键词查找", en: "Scan a code, or search for assets" },
  matches: { zh: "匹配的资产", en: "Matching assets" },
  noAssetMatches: { zh: "没有匹配的资产", en: "No matching assets" },
  moreMatches: { zh: "还有 {{more}} 项，请继续输入以缩小范围", en: "{{more}} more: keep typing to narrow the list" },
});

export type FoundAsset = Pick<Asset, "id" | "revision">;

const MATCHES = 30;
const MAX_KEYWORD = 100;

/** By its code or link, or else by its serial number or RFID tag. */
async function findExactly(text: string): Promise<FoundAsset> {
  try {
    return await call(findAsset, { code: codeOfScan(text) });
  } catch (error) {
    if (!isRefusal(error, "unknownCode")) throw error;
    const { exact } = await call(findAnything, { text, length: 0 });
    if (exact?.kind !== "asset") throw error;
    return call(assetDetails, { assetId: exact.id });
  }
}

interface Matches {
  readonly assets: readonly Asset[];
  /** Says that there are more, or none, or that the search has failed. */
  readonly note: string;
}

/** Those in one of these statuses come first. Undefined until the server has answered for this very text. */
function useMatches(from: readonly AssetStatus[], typed: string): Matches | undefined {
  const t = useText();
  const keyword = useSettled(typed.trim().slice(0, MAX_KEYWORD));
  const enabled = keyword !== "";
  // The few idle laptops must not be lost among hundreds in use.
  const status = from.length === 1 ? from[0] : undefined;
  const fitting = useCall(listAssets, { keyword, status, length: MATCHES }, { enabled });
  const all = useCall(listAssets, { keyword, length: MATCHES }, { enabled });
  if (!enabled || keyword !== typed.trim().slice(0, MAX_KEYWORD)) return undefined;
  const error = all.error ?? fitting.error;
  if (error) return { assets: [], note: messageOf(error) };
  if (!all.data || !fitting.data) return undefined;
  const fits = (asset: Asset): boolean => from.includes(asset.status);
  const assets = [...fitting.data.assets.filter(fits), ...all.data.assets.filter((asset) => !fits(asset))];
  const more = all.data.filterAssetCount - assets.length;
  if (assets.length === 0) return { assets, note: t("noAssetMatches") };
  return { assets, note: more > 0 ? t("moreMatches", { more: formatCount(more) }) : "" };
}

interface AssetFinderProps {
  /** The statuses of those that can be chosen from the matches. */
  from: readonly AssetStatus[];
  chosenIds: readonly number[];
  disabled: boolean;
  onFound: (asset: FoundAsset) => void;
  onTakeOut: (id: number) => void;
}

export function AssetFinder({ from, chosenIds, disabled, onFound, onTakeOut }: AssetFinderProps): ReactElement {
  const t = useText();
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(-1);
  const [hasFocus, setHasFocus] = useState(false);
  const found = useMatches(from, typed);
  const matches = hasFocus ? found : undefined;
  const assets = matches?.assets ?? [];
  const fits = ({ status }: Asset): boolean => from.includes(status);

  function type(text: string): void {
    setTyped(text);
    setActive(-1);
  }

  /** The list stays open for the next one. The text is selected, so that a scan replaces it. */
  function toggle(asset: Asset): void {
    if (chosenIds.includes(asset.id)) onTakeOut(asset.id);
    else if (fits(asset)) onFound(asset);
    input.current?.select();
  }

  /** A scanner may begin the next code before the server has answered. */
  function takeCode(text: string): void {
    type("");
    findExactly(text).then(onFound, (error: unknown) => {
      showError(error);
      if (input.current?.value !== "" || document.activeElement !== input.current) return;
      flushSync(() => type(text));
      input.current.select();
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const { key } = event;
    if (key === "ArrowDown" || key === "ArrowUp") {
      event.preventDefault();
      const next = Math.min(Math.max(active + (key === "ArrowDown" ? 1 : -1), -1), assets.length - 1);
      setActive(next);
      document.getElementById(`${listId}-${next}`)?.scrollIntoView({ block: "nearest" });
    }
    if (key === "Escape" && typed !== "") {
      // Only the next one closes a dialog.
      event.stopPropagation();
      type("");
    }
    if (key !== "Enter") return;
    event.preventDefault();
    const asset = assets[active];
    if (asset) toggle(asset);
    else if (typed.trim() !== "") takeCode(typed.trim());
  }

  return (
    <div className="asset-finder">
      <InputGroup
        data-takes-scans
        role="combobox"
        aria-label={t("addByCode")}
        aria-expanded={assets.length > 0}
        aria-controls={assets.length > 0 ? listId : undefined}
        aria-activedescendant={assets[active] && `${listId}-${active}`}
        autoComplete="off"
        autoCapitalize="off"
        autoFocus={chosenIds.length === 0}
        size="large"
        placeholder={t("addByCode")}
        leftIcon={<Search />}
        inputRef={input}
        disabled={disabled}
        value={typed}
        onValueChange={type}
        onKeyDown={onKeyDown}
        onFocus={() => setHasFocus(true)}
        onBlur={() => setHasFocus(false)}
      />
      {matches && (
        // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus in the field
        <div className="panel asset-matches" onMouseDown={(event) => event.preventDefault()}>
          {assets.length > 0 && (
            <div id={listId} role="listbox" aria-multiselectable aria-label={t("matches")}>
              {assets.map((asset, index) => (
                // biome-ignore lint/a11y/useKeyWithClickEvents: the field takes the keys
                <div
                  key={asset.id}
                  id={`${listId}-${index}`}
                  role="option"
                  tabIndex={-1}
                  aria-selected={chosenIds.includes(asset.id)}
                  aria-disabled={!fits(asset)}
                  className={index === active ? "row asset-match active" : "row asset-match"}
                  onClick={() => toggle(asset)}
                >
                  <Tick />
                  <span className="grow">
                    <strong>{asset.assetCoding}</strong> {asset.assetName}
                    <small className="muted">
                      {joined(asset.specifications, asset.serial, asset.StaffName, asset.depositSite)}
                    </small>
                  </span>
                  <StatusTag status={asset.status} missingDate={asset.missingDate} />
                </div>
              ))}
            </div>
          )}
          {matches.note && (
            <p className="muted" role="status">
              {matches.note}
            </p>
          )}
        </div>
      )}
    </div>
  );
}
