import { useEffect, useRef } from "react";
import { transactionVersion } from "../../common/transactions/api.ts";
import { refreshAll, useCall } from "../core/queries.ts";

/** Reads the lists again when someone else has made or deleted a transaction. */
export function useFreshTransactions(): void {
  const version = useCall(transactionVersion, {}, { refetchInterval: 15_000 }).data?.version;
  const known = useRef(version);
  useEffect(() => {
    if (known.current !== undefined && known.current !== version) refreshAll();
    known.current = version;
  }, [version]);
}
