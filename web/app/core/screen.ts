import type { ComponentType } from "react";
import type { Access } from "../../common/api/permissions.ts";
import type { Message } from "../../common/language.ts";
import type { Session } from "./session.ts";

export type MenuGroup = "home" | "assets" | "inventory" | "books" | "labels" | "organization" | "account";

/** Each feature lists its own as `screens` in its screens.ts, which must import nothing heavy. */
export interface Screen {
  /** A react-router pattern. */
  readonly path: string;
  /** Of two screens at one path, this one takes the addresses that have this parameter. */
  readonly parameter?: string;
  readonly title: Message;
  readonly access: Access;
  readonly load: () => Promise<{ default: ComponentType }>;
  /** Without it the screen is hidden. */
  readonly menu?: {
    readonly group: MenuGroup;
    readonly order: number;
    /** For a screen that shows to fewer than can open it. */
    readonly access?: Access;
    /** For a feature that stays out of sight until the company uses it. */
    readonly when?: (session: Session) => boolean;
    /** The menu always opens the plain path. Without this it returns to a cached screen's last address. */
    readonly fresh?: boolean;
  };
  /** Keeps its state while the user is on another screen. Its effects stop meanwhile, and run again on return. */
  readonly cached?: boolean;
  /** Fills the window, with no sidebar or tag bar. */
  readonly bare?: boolean;
  /** It has its own use for every scan. On any other screen, a field that collects them says `data-takes-scans`. */
  readonly takesScans?: boolean;
}
