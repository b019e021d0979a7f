import { Classes, PopoverNext, type PopoverNextProps } from "@blueprintjs/core";
import { type ReactElement, useRef } from "react";

/**
 * For a menu whose items may open a dialog. Blueprint gives the focus back to the menu's button once the menu has
 * faded, which would take it from the dialog's first field while the user types.
 */
export function MenuPopover({ onOpening, ...popover }: PopoverNextProps): ReactElement {
  const button = useRef<Element | null>(null);

  function rememberButton(menu: HTMLElement): void {
    button.current = document.activeElement;
    onOpening?.(menu);
  }
  function returnFocus(): void {
    const isDialogOpen = document.querySelector(`.${Classes.DIALOG}`) !== null;
    if (!isDialogOpen && button.current instanceof HTMLElement) button.current.focus();
  }
  return (
    <PopoverNext {...popover} shouldReturnFocusOnClose={false} onOpening={rememberButton} onClosed={returnFocus} />
  );
}
