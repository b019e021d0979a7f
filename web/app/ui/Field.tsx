import { FormGroup } from "@blueprintjs/core";
import { cloneElement, type ReactElement, type ReactNode, useId } from "react";

interface FieldProps {
  label: string;
  required?: boolean;
  help?: ReactNode;
  /** Shown in place of `help`. */
  error?: string | false;
  /** One control, which takes `id`. */
  children: ReactElement<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>;
}

/** A labelled control. */
export function Field({ label, required, help, error, children }: FieldProps): ReactElement {
  const id = useId();
  const note = error || help;
  return (
    <FormGroup
      className={required ? "required" : undefined}
      label={label}
      labelFor={id}
      intent={error ? "danger" : "none"}
      helperText={note && <span id={`${id}-note`}>{note}</span>}
    >
      {cloneElement(children, {
        id,
        "aria-describedby": note ? `${id}-note` : undefined,
        "aria-invalid": Boolean(error),
      })}
    </FormGroup>
  );
}
