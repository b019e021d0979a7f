import { type ReactElement, useMemo, useState } from "react";
import { listClassifications } from "../../common/classifications/api.ts";
import { fold } from "../../common/fold.ts";
import { useCall } from "../core/queries.ts";
import { MAX_CHOICES, Picker, type PickerControl } from "../ui/Picker.tsx";

interface ClassificationPickerProps extends PickerControl {
  value: number | null | undefined;
  onChange: (id: number | null) => void;
}

export function ClassificationPicker({ value, onChange, ...control }: ClassificationPickerProps): ReactElement {
  const { data } = useCall(listClassifications, {});
  const [query, setQuery] = useState("");
  const all = useMemo(() => data?.assetClassifys.map(({ id, name }) => ({ id, text: name })) ?? [], [data]);
  const matches = all.filter(({ text }) => fold(text).includes(fold(query.trim())));
  return (
    <Picker
      {...control}
      chosen={value ? (all.find(({ id }) => id === value) ?? { id: value, text: "…" }) : null}
      choices={matches.slice(0, MAX_CHOICES)}
      total={matches.length}
      onQuery={setQuery}
      onChoose={onChange}
    />
  );
}
