import { Import } from "@blueprintjs/icons";
import { type ReactElement, useEffect, useRef } from "react";
import { useLocation } from "react-router-dom";
import { flag, id, optional, text } from "../../common/api/fields.ts";
import { readImport } from "../../common/import/api.ts";
import { useCall } from "../core/queries.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { useDepartments } from "../ui/departments.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Page } from "../ui/Page.tsx";
import { Departments } from "./Departments.tsx";
import { HandOverList } from "./HandOverList.tsx";
import { StaffList } from "./StaffList.tsx";
import { SyncLink } from "./SyncLink.tsx";
import { useOrganizationText } from "./text.ts";

const FILTERS = {
  department: optional(id),
  keyword: optional(text(200)),
  hasLeft: optional(flag),
  importId: optional(id),
  ...pageField,
};

export default function OrganizationPage(): ReactElement {
  const t = useOrganizationText();
  const [filters, change] = useAddressFilters(FILTERS);
  const department = useDepartments().byId.get(filters.department ?? 0);
  // A staff import's record leads here, to hand over the assets of those who left or moved.
  const imported = useCall(readImport, { recordID: filters.importId ?? 0 }, { enabled: Boolean(filters.importId) });
  const handOvers = imported.data?.staff?.handOvers ?? [];
  // The paths dept-list and staff-list each start the keyboard at their part.
  const part = /(dept|staff)-list/i.exec(useLocation().pathname)?.[1]?.toLowerCase();
  const parts = useRef<HTMLDivElement>(null);
  useEffect(() => parts.current?.querySelector<HTMLElement>(`[data-part="${part}"]`)?.focus(), [part]);
  return (
    <Page
      title={t("title")}
      actions={
        <>
          <SyncLink />
          <LinkButton to="/organization/import" icon={<Import />} text={t("import")} />
        </>
      }
    >
      <div className="organization grow" ref={parts}>
        <section className="panel stack" data-part="dept" tabIndex={-1}>
          <Departments chosen={department} onChoose={(chosen) => change({ department: chosen })} />
        </section>
        <section className="stack" data-part="staff" tabIndex={-1}>
          <StaffList department={department} filters={filters} onChange={change} />
        </section>
      </div>
      {handOvers.length > 0 && <HandOverList handOvers={handOvers} onClose={() => change({ importId: undefined })} />}
    </Page>
  );
}
