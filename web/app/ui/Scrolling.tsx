import type { HTMLAttributes, ReactElement } from "react";

interface ScrollingProps extends HTMLAttributes<HTMLElement> {
  as?: "div" | "section" | "ul";
}

/** A box that its class lets scroll. It takes the focus, so that the keyboard can scroll it too. */
export function Scrolling({ as: Element = "div", ...props }: ScrollingProps): ReactElement {
  return <Element {...props} tabIndex={0} />;
}
