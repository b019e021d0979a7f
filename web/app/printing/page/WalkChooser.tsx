import { HTMLSelect } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router-dom";
import { WALKS, type WalkChoice } from "../../../common/printing/api.ts";
import { defineText } from "../../core/text.ts";
import { Field } from "../../ui/Field.tsx";

const useText = defineText("walkingOrder", {
  order: { zh: "打印顺序", en: "Order" },
  asListed: { zh: "按列表顺序", en: "As listed" },
  byPlace: { zh: "按地点逐间", en: "By room" },
  withDividers: { zh: "按地点逐间，加分隔标签", en: "By room, with dividers" },
});

export function walkOf(params: URLSearchParams): WalkChoice | undefined {
  return WALKS.find((walk) => walk === params.get("walk"));
}

export function WalkChooser(): ReactElement {
  const t = useText();
  const [params, setParams] = useSearchParams();
  const options = [{ value: "", label: t("asListed") }, ...WALKS.map((value) => ({ value, label: t(value) }))];
  function choose(walk: string): void {
    const next = new URLSearchParams(params);
    if (walk === "") next.delete("walk");
    else next.set("walk", walk);
    setParams(next, { replace: true });
  }
  return (
    <Field label={t("order")}>
      <HTMLSelect fill value={walkOf(params) ?? ""} options={options} onChange={({ target }) => choose(target.value)} />
    </Field>
  );
}
