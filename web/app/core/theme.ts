import { Classes } from "@blueprintjs/core";
import { z } from "zod";
import { stored } from "./stored.ts";

/** The system's choice, until the user makes one. */
export const dark = stored("dark", z.boolean(), matchMedia("(prefers-color-scheme: dark)").matches);

function follow(): void {
  document.body.classList.toggle(Classes.DARK, dark.get());
}
dark.subscribe(follow);
follow();
