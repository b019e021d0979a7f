import { InputGroup } from "@blueprintjs/core";
import type { ChangeEvent, ReactElement } from "react";
import { Field } from "../../ui/Field.tsx";
import type { NumberKey } from "./printer-form.ts";
import { usePrinterText } from "./text.ts";

interface NumberFieldProps {
  name: NumberKey;
  value: string;
  error: string | false | undefined;
  help?: string;
  placeholder?: string;
  onChange: (event: ChangeEvent<{ value: string }>) => void;
}

export function NumberField({ name, error, help, ...input }: NumberFieldProps): ReactElement {
  const t = usePrinterText();
  return (
    <Field label={t(name)} help={help} error={error}>
      <InputGroup inputMode="decimal" {...input} />
    </Field>
  );
}
