import { type ReactElement, useEffect, useRef, useState } from "react";
import { useLocation } from "react-router-dom";
import { flag, id, optional, text } from "../../common/api/fields.ts";
import type { HandOver } from "../../common/organization/staff.ts";
import { ImportPeopleButton } from "../import/ImportPeopleButton.tsx";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { useDepartments } from "../ui/departments.ts";
import { Page } from "../ui/Page.tsx";
import { Departments } from "./Departments.tsx";
import { HandOverList } from "./HandOverList.tsx";
import { StaffList } from "./StaffList.tsx";
import { useOrganizationText } from "./text.ts";

const FILTERS = { department: optional(id), keyword: optional(text(200)), hasLeft: optional(flag), ...pageField };

export default function OrganizationPage(): ReactElement {
  const t = useOrganizationText();
  const [filters, change] = useAddressFilters(FILTERS);
  const department = useDepartments().byId.get(filters.department ?? 0);
  const [handOvers, setHandOvers] = useState<HandOver[]>([]);
  // The paths dept-list and staff-list each start the keyboard at their part.
  const part = /(dept|staff)-list/i.exec(useLocation().pathname)?.[1]?.toLowerCase();
  const parts = useRef<HTMLDivElement>(null);
  useEffect(() => parts.current?.querySelector<HTMLElement>(`[data-part="${part}"]`)?.focus(), [part]);
  return (
    <Page title={t("title")} actions={<ImportPeopleButton onImported={setHandOvers} />}>
      <div className="organization grow" ref={parts}>
        <section className="panel stack" data-part="dept" tabIndex={-1}>
          <Departments chosen={department} onChoose={(chosen) => change({ department: chosen })} />
        </section>
        <section className="stack" data-part="staff" tabIndex={-1}>
          <StaffList department={department} filters={filters} onChange={change} />
        </section>
      </div>
      {handOvers.length > 0 && <HandOverList handOvers={handOvers} onClose={() => setHandOvers([])} />}
    </Page>
  );
}
