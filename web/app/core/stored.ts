import { useSyncExternalStore } from "react";
import type { z } from "zod";

export interface Stored<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: () => void): () => void;
}

/** A small value that the browser remembers and all its tabs share. */
export function stored<T>(name: string, schema: z.ZodType<T>, initial: T, unreadable: T = initial): Stored<T> {
  const key = `tagstock.${name}`;
  const listeners = new Set<() => void>();
  const read = (): T => {
    try {
      const text = localStorage.getItem(key);
      return text === null ? initial : schema.parse(JSON.parse(text));
    } catch {
      return unreadable;
    }
  };
  let current = read();
  const take = (value: T): void => {
    current = value;
    for (const listener of listeners) listener();
  };
  addEventListener("storage", (event) => {
    if (event.key === key || event.key === null) take(read());
  });
  return {
    get: () => current,
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // With storage full or forbidden, the value lasts as long as the page.
      }
      take(value);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStored<T>(value: Stored<T>): T {
  return useSyncExternalStore(value.subscribe, value.get);
}
