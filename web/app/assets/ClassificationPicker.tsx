import { type ReactElement, useMemo } from "react";
import { listClassifications } from "../../common/classifications/api.ts";
import { useLookup } from "../core/queries.ts";
import { ListPicker, type PickerControl } from "../ui/Picker.tsx";

interface ClassificationPickerProps extends PickerControl {
  value: number | null | undefined;
  onChange: (id: number | null) => void;
}

export function ClassificationPicker({ value, onChange, ...control }: ClassificationPickerProps): ReactElement {
  const { data } = useLookup(listClassifications, {});
  const all = useMemo(() => data?.assetClassifys.map(({ id, name }) => ({ id, text: name })) ?? [], [data]);

  return (
    <ListPicker
      {...control}
      chosen={value ? (all.find(({ id }) => id === value) ?? { id: value, text: "…" }) : null}
      choices={all}
      onChoose={onChange}
    />
  );
}
