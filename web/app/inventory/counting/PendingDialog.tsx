import { Button, Dialog, DialogBody, DialogFooter, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useDeferredValue, useMemo, useState } from "react";
import { fold } from "../../../common/fold.ts";
import type { FeedRow } from "../../../common/inventory/items.ts";
import { useCommonText } from "../../ui/text.ts";
import type { OrderCopy } from "./copy.ts";
import { useText } from "./text.ts";

const SHOWN = 50;

interface PendingDialogProps {
  copy: OrderCopy;
  /** The first search. */
  location: string;
  onTick: (row: FeedRow) => void;
  onClose: () => void;
}

/** What is still to find, with a tick for an asset whose label is gone. */
export function PendingDialog({ copy, location, onTick, onClose }: PendingDialogProps): ReactElement {
  const t = useText();
  const common = useCommonText();
  const [query, setQuery] = useState(location);
  const word = fold(useDeferredValue(query).trim());
  const texts = useMemo(
    () => Array.from(copy.rows.values(), (row) => [row.id, fold(`${row.code}\n${row.name}\n${row.location}`)] as const),
    [copy],
  );
  const rows = texts
    .flatMap(([id, text]) => (text.includes(word) && copy.rows.get(id)) || [])
    .filter((row) => !copy.isCounted(row));
  return (
    <Dialog
      isOpen
      isCloseButtonShown={false}
      title={t("pending")}
      style={{ maxWidth: "calc(100vw - 16px)" }}
      onClose={onClose}
    >
      <DialogBody>
        <InputGroup
          type="search"
          size="large"
          aria-label={common("search")}
          placeholder={t("searchPending")}
          value={query}
          onValueChange={setQuery}
        />
        <ul className="count-list">
          {rows.slice(0, SHOWN).map((row) => (
            <li key={row.id}>
              <span className="grow">
                {row.code} {row.name}
                <small className="muted">{row.location}</small>
              </span>
              <Button
                size="large"
                text={t("tick")}
                aria-label={t("tickOne", { code: row.code })}
                onClick={() => onTick(row)}
              />
            </li>
          ))}
        </ul>
        <p className="muted">
          {rows.length === 0 ? t("nonePending") : rows.length > SHOWN && t("more", { count: rows.length - SHOWN })}
        </p>
      </DialogBody>
      <DialogFooter actions={<Button size="large" text={common("close")} onClick={onClose} />} />
    </Dialog>
  );
}
