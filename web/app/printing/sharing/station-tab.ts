// Whether this tab is a print station. It stays one through reloads and on every screen, until it is closed.
// This file must import nothing heavy.
import { useSyncExternalStore } from "react";
import { session } from "../../core/session.ts";

const KEY = "tagstock.station";
const listeners = new Set<() => void>();

function wasStationTab(): boolean {
  try {
    return sessionStorage.getItem(KEY) === "true";
  } catch {
    // The browser's storage is forbidden.
    return false;
  }
}

let isStationTab = wasStationTab();

export function setStationTab(isStation: boolean): void {
  isStationTab = isStation;
  for (const listener of listeners) listener();
  try {
    sessionStorage.setItem(KEY, String(isStation));
  } catch {
    // It then lasts as long as the page.
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useIsStationTab(): boolean {
  return useSyncExternalStore(subscribe, () => isStationTab);
}

session.subscribe(() => {
  if (isStationTab && !session.get()) setStationTab(false);
});
