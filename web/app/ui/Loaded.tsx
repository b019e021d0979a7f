import { Button, NonIdealState, Spinner } from "@blueprintjs/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { messageOf } from "../core/api.ts";
import { useCommonText } from "./text.ts";

export function Loading(): ReactElement {
  return <Spinner className="loading" size={32} aria-label={useCommonText()("loading")} />;
}

/** A query's loading and error states, or what `children` makes of its answer. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  const t = useCommonText();
  if (query.data !== undefined) return children(query.data);
  if (!query.isError) return <Loading />;
  const retry = <Button text={t("retry")} onClick={() => void query.refetch()} />;
  return <NonIdealState title={t("loadFailed")} description={messageOf(query.error)} action={retry} />;
}
