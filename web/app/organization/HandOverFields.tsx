// The ways in which a person's assets can go, and the transaction that each one is.
import { Checkbox, Radio, RadioGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { InputOf } from "../../common/api/endpoint.ts";
import type { HeldAssets } from "../../common/assets/held.ts";
import type { HandOver, Staff } from "../../common/organization/staff.ts";
import { type createTransaction, transactionErrors } from "../../common/transactions/api.ts";
import { KINDS, TransactionKind } from "../../common/transactions/kinds.ts";
import { messageOf } from "../core/api.ts";
import { session, useMay } from "../core/session.ts";
import { Field } from "../ui/Field.tsx";
import { type Form, useForm } from "../ui/form.ts";
import { StaffPicker } from "../ui/StaffPicker.tsx";
import { useHandOverText } from "./hand-over-text.ts";

const KIND_OF_WAY = { return: TransactionKind.return, give: TransactionKind.alter, move: TransactionKind.alter };
export type Way = keyof typeof KIND_OF_WAY;

interface Values {
  /** Undefined when the user has the permission for none. */
  way: Way | undefined;
  recipient: Staff | undefined;
  toRecipientsDepartment: boolean;
}

/** Those that the user has the permission for. */
export function useWays(reason: HandOver["reason"]): Way[] {
  const may = useMay();
  const ways: Way[] = reason === "left" ? ["return", "give"] : ["move"];
  return ways.filter((way) => may(KINDS[KIND_OF_WAY[way]].access));
}

export function useHandOverForm(ways: readonly Way[]): Form<Values> {
  return useForm<Values>(
    { way: ways[0], recipient: undefined, toRecipientsDepartment: true },
    ({ way, recipient }) => ({
      recipient: way === "give" && !recipient && messageOf(transactionErrors.personRequired()),
    }),
  );
}

export function termsOf(values: Values, held: HeldAssets): InputOf<typeof createTransaction> {
  const { way, recipient, toRecipientsDepartment } = values;
  const terms = { businessStatus: way && KIND_OF_WAY[way], operator: session.get()?.userName };
  if (way === "return") return terms;
  if (way === "move") return { ...terms, affiliatedDept: held.affiliatedDept ?? undefined };
  const department = toRecipientsDepartment ? recipient?.affiliatedDept : undefined;
  return { ...terms, affiliatedStaff: recipient?.id, affiliatedDept: department ?? undefined };
}

export function HandOverFields({ form, ways }: { form: Form<Values>; ways: readonly Way[] }): ReactElement {
  const t = useHandOverText();
  const { way, recipient, toRecipientsDepartment } = form.values;
  const departmentChoice = recipient?.deptLabel && (
    <Checkbox
      label={t("toTheirDepartment", { department: recipient.deptLabel })}
      checked={toRecipientsDepartment}
      onChange={({ target }) => form.set({ toRecipientsDepartment: target.checked })}
    />
  );
  return (
    <>
      {ways.length > 1 && (
        <RadioGroup
          inline
          aria-label={t("way")}
          selectedValue={way}
          onChange={({ currentTarget }) => form.set({ way: currentTarget.value as Way })}
        >
          <Radio value="return" label={t("return")} />
          <Radio value="give" label={t("give")} />
        </RadioGroup>
      )}
      {way === "give" && (
        <Field required label={t("recipient")} error={form.errors.recipient} help={departmentChoice}>
          <StaffPicker value={recipient?.id} onChange={(_, person) => form.set({ recipient: person })} />
        </Field>
      )}
    </>
  );
}
