// The list of this computer's printers, whether the plugin or the browser drives them.
import { Button } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { confirm, showError } from "../../ui/feedback.tsx";
import { ListTable } from "../../ui/ListTable.tsx";
import { useCommonText } from "../../ui/text.ts";
import { usePrinterText } from "./text.ts";

interface Action {
  readonly text: string;
  readonly onClick: () => void;
  readonly loading?: boolean;
}

interface PrinterRowProps {
  name: string;
  connection: ReactNode;
  model: ReactNode;
  status: ReactNode;
  /** False stands for one that does not apply. */
  actions: readonly (Action | false)[];
  /** Called once the user has confirmed it. Without it, the printer cannot be removed. */
  onRemove?: () => Promise<void>;
}

export function PrinterRow({ name, connection, model, status, actions, onRemove }: PrinterRowProps): ReactElement {
  const t = usePrinterText();
  const common = useCommonText();
  async function remove(): Promise<void> {
    if (await confirm({ message: t("removeAsk", { name }), action: common("delete") })) await onRemove?.();
  }
  const removal = onRemove !== undefined && { text: common("delete"), onClick: () => remove().catch(showError) };
  const offered = [...actions, removal].filter((action) => action !== false);
  return (
    <tr>
      <td>{name}</td>
      <td>{connection}</td>
      <td>{model}</td>
      <td aria-live="polite">{status}</td>
      <td>
        <div className="row">
          {offered.map((action) => (
            <Button
              key={action.text}
              size="small"
              aria-label={t("actionOn", { action: action.text, name })}
              {...action}
            />
          ))}
        </div>
      </td>
    </tr>
  );
}

export function PrinterTable({ children }: { children: ReactNode }): ReactElement {
  const t = usePrinterText();
  const common = useCommonText();
  return (
    <ListTable className="printer-table">
      <thead>
        <tr>
          {[t("name"), t("connection"), t("model"), t("status")].map((title) => (
            <th key={title}>{title}</th>
          ))}
          <th className="number">{common("actions")}</th>
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </ListTable>
  );
}
