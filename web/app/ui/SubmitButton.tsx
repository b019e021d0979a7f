import { Button, type ButtonProps, Spinner } from "@blueprintjs/core";
import type { ReactElement } from "react";

/** It avoids Blueprint's `loading`, which disables the button and so loses the focus when the form is refused. */
export function SubmitButton({ pending, ...button }: ButtonProps & { pending: boolean; form?: string }): ReactElement {
  const icon = pending ? <Spinner size={14} aria-hidden /> : undefined;
  return <Button type="submit" intent="primary" aria-busy={pending} icon={icon} {...button} />;
}
