import { Button } from "@blueprintjs/core";
import type { ReactElement } from "react";

interface RowActionProps {
  text: string;
  /** The row's name, which a screen reader adds to the text. */
  of: string;
  danger?: boolean;
  onClick: () => unknown;
}

/** A small button in a row of a table. */
export function RowAction({ text, of, danger, onClick }: RowActionProps): ReactElement {
  const intent = danger ? "danger" : "primary";
  return (
    <Button
      className="row-action"
      variant="minimal"
      size="small"
      intent={intent}
      text={text}
      aria-label={`${text} ${of}`}
      onClick={onClick}
    />
  );
}
