import { type ReactElement, useMemo, useState } from "react";
import { fold } from "../../common/fold.ts";
import { listStaff, type Staff } from "../../common/organization/staff.ts";
import { joined } from "../core/format.ts";
import { useLookup } from "../core/queries.ts";
import { MAX_CHOICES, Picker, type PickerControl } from "./Picker.tsx";

interface StaffPickerProps extends PickerControl {
  value: number | null | undefined;
  /** `person.affiliatedDept` is their department. */
  onChange: (id: number | null, person?: Staff) => void;
  /** Offers only this department's people, and those below it. */
  department?: number | null;
  /** Also offers those who have left, as a filter should. */
  withLeft?: boolean;
  /** The name to show for a `value` that the user may not look up. */
  name?: string;
}

/** One person, searched on the server by name or job number. */
export function StaffPicker({
  value,
  onChange,
  department,
  withLeft,
  name,
  ...control
}: StaffPickerProps): ReactElement {
  const [keyword, setKeyword] = useState("");
  const filter = { keyword, affiliatedDept: department, hasLeft: withLeft ? undefined : false };
  const { data, isPlaceholderData } = useLookup(
    listStaff,
    { ...filter, withSelf: true, length: MAX_CHOICES },
    { keep: true },
  );
  const listed = data?.staffs.find(({ id }) => id === value);
  const lookup = useLookup(listStaff, { id: value, withSelf: true }, { enabled: Boolean(value) });
  // Until the server answers, the list is an earlier search's, and Enter must not take its first person.
  const unansweredSearch = isPlaceholderData ? fold(keyword.trim()) : "";
  const choices = useMemo(
    () =>
      (data?.staffs ?? [])
        .filter(({ staffName, jobNumber }) => fold(`${staffName} ${jobNumber}`).includes(unansweredSearch))
        .map(({ id, staffName, jobNumber, deptLabel }) => ({
          id,
          text: staffName,
          note: joined(jobNumber, deptLabel),
        })),
    [data, unansweredSearch],
  );
  return (
    <Picker
      {...control}
      chosen={value ? { id: value, text: (listed ?? lookup.data?.staffs[0])?.staffName ?? name ?? "…" } : null}
      choices={choices}
      total={data?.total ?? 0}
      onQuery={setKeyword}
      onChoose={(chosen) =>
        onChange(
          chosen,
          data?.staffs.find(({ id }) => id === chosen),
        )
      }
    />
  );
}
