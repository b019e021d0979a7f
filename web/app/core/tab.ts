// Which browser tab this page is in, and which other tabs are open. Drafts are kept for each tab.
import { newRequestKey } from "./request-keys.ts";

const TAB_ID = "tagstock.tab";
const openMark = (id: string): string => `tagstock.openTab.${id}`;

/** A tab that crashed counts as open, so its drafts are never taken from it without the user's word. */
export const isTabOpen = (id: string): boolean => localStorage.getItem(openMark(id)) !== null;

interface Tab {
  /** It stays the same through reloads. */
  readonly id: string;
  /** The tab that this one is a duplicate of. */
  readonly copyOf?: string;
}

function identifyTab(): Tab {
  const id = sessionStorage.getItem(TAB_ID);
  if (id === null) return { id: newRequestKey() };
  // A duplicated tab inherits the session storage of one that is still open. So does one that Chrome put to sleep.
  const hasSlept = "wasDiscarded" in document && document.wasDiscarded === true;
  return isTabOpen(id) && !hasSlept ? { id: newRequestKey(), copyOf: id } : { id };
}

function registerTab(): Tab {
  try {
    const found = identifyTab();
    const markOpen = (): void => localStorage.setItem(openMark(found.id), "");
    sessionStorage.setItem(TAB_ID, found.id);
    markOpen();
    addEventListener("pageshow", markOpen);
    addEventListener("pagehide", () => localStorage.removeItem(openMark(found.id)));
    return found;
  } catch {
    // The browser's storage is full or forbidden.
    return { id: newRequestKey() };
  }
}

export const tab = registerTab();
