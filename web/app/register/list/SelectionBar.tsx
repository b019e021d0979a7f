import { Button, ButtonGroup } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import { useListText } from "../../assets/list-text.ts";
import { historyPath, newTransactionPath } from "../../assets/paths.ts";
import type { Picked } from "../../assets/selection.ts";
import { HiddenTicks } from "../../assets/Ticks.tsx";
import { useAssetText } from "../../assets/text.ts";
import { formatCount } from "../../core/format.ts";
import { useMay } from "../../core/session.ts";
import { useStartInventory } from "../../inventory/start.ts";
import { printPath } from "../../printing/link.ts";
import { useOfferedKinds } from "../../transactions/offered.ts";
import { useCommonText } from "../../ui/text.ts";

interface SelectionCountProps {
  picked: Picked;
  /** The rows of this page. */
  shown?: readonly { id: number }[];
  total: number;
}

/** How many are selected, and the ways to select all or none. */
export function SelectionCount({ picked, shown, total }: SelectionCountProps): ReactElement {
  const t = useListText();
  return (
    <div className="row">
      <span role="status">{t("selected", { total: formatCount(picked.count) })}</span>
      <HiddenTicks picked={picked} shown={shown} />
      {total > 0 && !(picked.isAll && picked.count === total) && (
        <Button
          variant="minimal"
          intent="primary"
          text={t("selectAll", { total: formatCount(total) })}
          onClick={picked.selectAll}
        />
      )}
      {picked.count > 0 && <Button variant="minimal" text={t("clear")} onClick={picked.clear} />}
    </div>
  );
}

export function SelectionActions({ picked, onDelete }: { picked: Picked; onDelete: () => void }): ReactElement {
  const t = useAssetText();
  const common = useCommonText();
  const may = useMay();
  const navigate = useNavigate();
  const kinds = useOfferedKinds();
  const startInventory = useStartInventory();
  const { selection, count } = picked;
  const only = count === 1 ? selection.ids?.[0] : undefined;
  return (
    <>
      {may([Permission.printLabels]) && (
        <Button
          icon={<Print />}
          text={t("print")}
          disabled={count === 0}
          onClick={() => navigate(printPath(selection))}
        />
      )}
      <ButtonGroup style={{ flexWrap: "wrap" }}>
        {kinds.map(({ kind, name }) => (
          <Button
            key={kind}
            text={name}
            disabled={count === 0}
            onClick={() => navigate(newTransactionPath(kind, picked.seen))}
          />
        ))}
      </ButtonGroup>
      {may([Permission.inventory]) && (
        <Button text={t("count")} disabled={count === 0} onClick={() => startInventory(selection)} />
      )}
      <Button text={t("record")} disabled={!only} onClick={() => navigate(historyPath(only ?? 0))} />
      {may([Permission.deleteAsset]) && <Button text={common("delete")} disabled={count === 0} onClick={onDelete} />}
    </>
  );
}
