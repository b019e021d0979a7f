import { AnchorButton, type AnchorButtonProps } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useLinkClickHandler } from "react-router-dom";

/** A link to another screen that looks like a button. */
export function LinkButton({ to, ...button }: AnchorButtonProps & { to: string }): ReactElement {
  return <AnchorButton {...button} role="link" href={to} onClick={useLinkClickHandler<HTMLElement>(to)} />;
}
