import {
  hashKey,
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { Endpoint, InputOf } from "../../common/api/endpoint.ts";
import type { inventoryVersion } from "../../common/inventory/orders.ts";
import type { transactionVersion } from "../../common/transactions/api.ts";
import { type Answer, call, isNetworkFailure, isRefusal } from "./api.ts";
import { session } from "./session.ts";
import { language, useLanguage } from "./text.ts";
import { showError, showWarning } from "./toasts.tsx";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this machine or this network while the browser thinks itself offline.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 1 && isNetworkFailure(error),
    },
    mutations: { networkMode: "always" },
  },
});

let cachedFor = session.get()?.token;
session.subscribe(() => {
  if (session.get()?.token !== cachedFor) queryClient.clear();
  cachedFor = session.get()?.token;
});

type CallOptions<T> = Pick<UseQueryOptions<T>, "enabled" | "gcTime" | "staleTime" | "refetchInterval"> & {
  /** Shows the last answer while the next one loads, as a list should. */
  keep?: boolean;
};

/**
 * Reads names and choices for a form or a picker. The last answer stays when a later read fails, so this is not for
 * records or figures: use `useCall` for those.
 */
export function useLookup<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  { keep, ...options }: CallOptions<Answer<E>> = {},
): UseQueryResult<Answer<E>> {
  return useQuery<Answer<E>>({
    queryKey: [endpoint.path, input, useLanguage()],
    queryFn: ({ signal }) => call(endpoint, input, { signal }),
    placeholderData(last, from) {
      if (!from || from.state.status === "error") return undefined;
      // After a change of language the old answer stays: a spinner would drop what was typed or ticked.
      const isSameQuestion = hashKey(from.queryKey.slice(0, 2)) === hashKey([endpoint.path, input]);
      return keep || isSameQuestion ? last : undefined;
    },
    ...options,
  });
}

/**
 * Reads a record or a list, and reads it again after every write. Show it with `Loaded`. There is no `data` from a
 * failed read until the next good one, so nothing deleted or out of reach can look live.
 */
export function useCall<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  options: CallOptions<Answer<E>> = {},
): UseQueryResult<Answer<E>> {
  // A record is forgotten when its page closes: it may be deleted before the page opens again.
  const query = useLookup(endpoint, input, options.keep ? options : { gcTime: 0, ...options });
  const hasFailed = query.isError || (query.isPlaceholderData && query.errorUpdateCount > 0);
  return hasFailed ? ({ ...query, data: undefined } as UseQueryResult<Answer<E>>) : query;
}

/** Reads ahead what a `useCall` will ask for. */
export function preload<E extends Endpoint>(endpoint: E, input: InputOf<E>): void {
  const queryKey = [endpoint.path, input, language.get()];
  void queryClient.prefetchQuery({ queryKey, queryFn: ({ signal }) => call(endpoint, input, { signal }) });
}

/** After a write that did not go through `write`. */
export function refreshAll(): void {
  void queryClient.invalidateQueries({ predicate: (query) => String(query.queryKey[0]).startsWith("/api/") });
}

/** Watches a version that the server keeps, and reads everything again when someone else has moved it. */
export function useVersion(endpoint: typeof transactionVersion | typeof inventoryVersion): void {
  const version = useLookup(endpoint, {}, { refetchInterval: 15_000 }).data?.version;
  const known = useRef(version);
  useEffect(() => {
    if (known.current !== undefined && known.current !== version) refreshAll();
    known.current = version;
  }, [version]);
}

/**
 * Writes, and reads everything again either way: a refusal may mean that the screen was stale. If the draft that `key`
 * stands for has been saved in an earlier form, she is told so, and the answer is that save's.
 */
export async function write<E extends Endpoint>(endpoint: E, input: InputOf<E>, key?: string): Promise<Answer<E>> {
  try {
    return await call(endpoint, input, { key });
  } catch (error) {
    if (!isRefusal(error, "keyReused")) throw error;
    showWarning(error.message);
    return (error.details as { firstAnswer: Answer<E> }).firstAnswer;
  } finally {
    refreshAll();
  }
}

/** `write`, with its state. A refusal shows as a toast, unless `quiet`, for a form that shows `error` itself. */
export function useAction<E extends Endpoint>(
  endpoint: E,
  { quiet = false, key }: { quiet?: boolean; key?: string } = {},
): UseMutationResult<Answer<E>, Error, InputOf<E>> {
  return useMutation<Answer<E>, Error, InputOf<E>>({
    mutationFn: (input: InputOf<E>) => write(endpoint, input, key),
    onError: quiet ? undefined : showError,
  });
}
