import { Fragment, type ReactElement, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { FIELD_NAMES } from "../../common/assets/change-text.ts";
import type { FieldChange } from "../../common/assets/model.ts";
import { defineText, useLanguage } from "../core/text.ts";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { useChangeLines } from "./changes.ts";
import { PlaceLink } from "./PlaceLink.tsx";
import { assetPath } from "./paths.ts";

const useText = defineText("changeLines", {
  colon: { zh: "：", en: ": " },
  blank: { zh: "（空）", en: "(blank)" },
});

const LINKED: readonly FieldChange["field"][] = ["staffId", "departmentId", "location", "parentId"];

interface ValueProps {
  field: FieldChange["field"];
  value: FieldChange["from"];
  name: string | undefined;
}

function LinkedValue({ field, value, name }: ValueProps): ReactNode {
  const t = useText();
  const text = field === "location" ? String(value ?? "") : name;
  if (!text) return t("blank");
  if (field === "location") return <PlaceLink text={text} />;
  if (field === "parentId") return <Link to={assetPath(Number(value))}>{text}</Link>;
  const Holder = field === "staffId" ? PersonLink : DepartmentLink;
  return <Holder id={Number(value)} text={text} />;
}

function Change({ change }: { change: FieldChange }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const linesOf = useChangeLines();
  const { field, from, to, fromName, toName } = change;
  if (!LINKED.includes(field)) return linesOf([change]).join("\n");
  return (
    <span className="amid-text">
      {FIELD_NAMES[field][language]}
      {t("colon")}
      <LinkedValue field={field} value={from} name={fromName} /> →{" "}
      <LinkedValue field={field} value={to} name={toName} />
    </span>
  );
}

/** The lines of `useChangeLines`, with people, departments, places and assets as links. Its parent must keep line breaks. */
export function ChangeLines({ changes }: { changes: readonly FieldChange[] }): ReactElement {
  return (
    <>
      {changes.map((change, index) => (
        <Fragment key={change.field}>
          {index > 0 && "\n"}
          <Change change={change} />
        </Fragment>
      ))}
    </>
  );
}
