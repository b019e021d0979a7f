import type { AssetStatus } from "../../common/assets/model.ts";
import { KIND_ORDER, KINDS, type TransactionKind } from "../../common/transactions/kinds.ts";
import { useMay } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";

/** The kinds of transaction that this user may enter; with `status`, those that an asset in it allows. */
export function useOfferedKinds(status?: AssetStatus): { kind: TransactionKind; name: string }[] {
  const may = useMay();
  const language = useLanguage();
  return KIND_ORDER.filter((kind) => may(KINDS[kind].access) && (!status || KINDS[kind].from.includes(status))).map(
    (kind) => ({ kind, name: KINDS[kind].name[language] }),
  );
}
