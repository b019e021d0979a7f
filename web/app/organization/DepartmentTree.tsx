import "./organization.css";
import { Button } from "@blueprintjs/core";
import { ChevronDown, ChevronRight } from "@blueprintjs/icons";
import { type ReactElement, type ReactNode, useState } from "react";
import { fold } from "../../common/fold.ts";
import type { Department } from "../../common/organization/departments.ts";
import { SearchField } from "../ui/SearchField.tsx";
import { useOrganizationText } from "./text.ts";

/** A larger tree starts folded. */
const OPEN_UP_TO = 60;

interface DepartmentTreeProps {
  /** Each department comes before those below it. */
  departments: readonly Department[];
  /** The branches that lead to these start open. */
  reveal: readonly number[];
  /** Shown above the tree. */
  root?: ReactNode;
  children: (department: Department) => ReactNode;
}

function withAncestors(byId: ReadonlyMap<number, Department>, ids: readonly number[]): Set<number> {
  const found = new Set(ids);
  for (const id of found) found.add(byId.get(id)?.affiliatedDept ?? id);
  return found;
}

/** Folding, searching and indenting. What a row shows and does is the caller's. */
export function DepartmentTree({ departments, reveal, root, children }: DepartmentTreeProps): ReactElement {
  const t = useOrganizationText();
  const [word, setWord] = useState("");
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const byId = new Map(departments.map((department) => [department.id, department]));
  const parents = new Set(departments.map(({ affiliatedDept }) => affiliatedDept));
  const revealed = withAncestors(byId, reveal);
  const hits = word && departments.filter(({ deptName }) => fold(deptName).includes(fold(word))).map(({ id }) => id);
  const matching = hits && withAncestors(byId, hits);
  const isOpen = (id: number): boolean =>
    word !== "" || (toggled[id] ?? (departments.length <= OPEN_UP_TO || revealed.has(id)));

  const depths = new Map<number, number>();
  const rows = departments.filter(({ id, affiliatedDept: parent }) => {
    const above = byId.has(parent) ? depths.get(parent) : -1;
    if (above === undefined || (above >= 0 && !isOpen(parent)) || (matching && !matching.has(id))) return false;
    return depths.set(id, above + 1);
  });

  return (
    <>
      <SearchField label={t("searchDepartments")} value={word} onChange={setWord} />
      <ul className="department-tree grow" aria-label={t("departments")}>
        {root && <li>{root}</li>}
        {rows.map((department) => {
          const { id, deptName } = department;
          return (
            <li key={id} style={{ paddingLeft: (depths.get(id) ?? 0) * 16 + (parents.has(id) ? 0 : 24) }}>
              {parents.has(id) && (
                <Button
                  variant="minimal"
                  size="small"
                  icon={isOpen(id) ? <ChevronDown /> : <ChevronRight />}
                  aria-label={t("expand", { name: deptName })}
                  aria-expanded={isOpen(id)}
                  onClick={() => setToggled({ ...toggled, [id]: !isOpen(id) })}
                />
              )}
              {children(department)}
            </li>
          );
        })}
        {rows.length === 0 && <li className="tree-note muted">{t(word ? "noMatch" : "noDepartments")}</li>}
      </ul>
    </>
  );
}
