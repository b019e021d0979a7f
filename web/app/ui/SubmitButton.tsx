import { Button, type ButtonProps, Spinner } from "@blueprintjs/core";
import type { ReactElement } from "react";

/** Not Blueprint's `loading`: that disables the button, which loses the keyboard's place when the form is refused. */
export function SubmitButton({ pending, ...button }: ButtonProps & { pending: boolean; form?: string }): ReactElement {
  const icon = pending ? <Spinner size={14} aria-hidden /> : undefined;
  return <Button type="submit" intent="primary" aria-busy={pending} icon={icon} {...button} />;
}
