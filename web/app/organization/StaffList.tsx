import { Button, HTMLSelect, NonIdealState } from "@blueprintjs/core";
import { Plus } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import type { Department } from "../../common/organization/departments.ts";
import { personPath } from "../../common/organization/links.ts";
import { deleteStaff, type HandOver, listStaff, type Staff } from "../../common/organization/staff.ts";
import { useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { Grid } from "../ui/Grid.tsx";
import { DepartmentLink } from "../ui/HolderLinks.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { SearchField } from "../ui/SearchField.tsx";
import { SelectionBar } from "../ui/SelectionBar.tsx";
import { useTicks } from "../ui/ticks.ts";
import { HandOverDialog } from "./HandOverDialog.tsx";
import { MovePeopleDialog } from "./MovePeopleDialog.tsx";
import { useReorganizeText } from "./reorganize-text.ts";
import { StaffDialog } from "./StaffDialog.tsx";
import { useStaffColumns } from "./staff-columns.tsx";
import { useOrganizationText } from "./text.ts";

interface StaffFilters {
  keyword?: string;
  hasLeft?: boolean;
  page?: number;
}

interface StaffListProps {
  department?: Department;
  /** Only those who report to this person. */
  managerId?: number;
  filters: StaffFilters;
  onChange: (filters: StaffFilters) => void;
}

export function StaffList({ department, managerId, filters, onChange }: StaffListProps): ReactElement {
  const { keyword, hasLeft, page } = filters;
  const words = useReorganizeText();
  const mayManage = useMay()(deleteStaff.access);
  const ticks = useTicks<Staff>(({ id }) => id);
  const [movingIds, setMovingIds] = useState<number[]>();
  const t = useOrganizationText();

  const navigate = useNavigate();
  const filter = { affiliatedDept: department?.id, managerId, keyword, hasLeft, ...usePaging(page) };
  const query = useCall(listStaff, filter, { keep: true });

  const [dialog, setDialog] = useState<{ person?: Staff }>();
  const [handOver, setHandOver] = useState<HandOver>();

  const columns = useStaffColumns(query.data?.staffs ?? [], {
    onEdit: (person) => setDialog({ person }),
    onHandOver: setHandOver,
  });
  const statuses = [
    { value: "", label: t("anyStatus") },
    { value: "false", label: t("onDuty") },
    { value: "true", label: t("left") },
  ];
  const add =
    mayManage && !managerId ? (
      <Button intent="primary" icon={<Plus />} text={t("addStaff")} onClick={() => setDialog({})} />
    ) : undefined;
  const isFiltered = Boolean(keyword) || hasLeft !== undefined;

  return (
    <>
      <div className="row">
        <h2 className="section-title amid-text grow">
          {t("staff")}
          {department && " · "}
          <DepartmentLink id={department?.id} text={department?.label ?? ""} />
        </h2>
        <SearchField label={t("searchStaff")} value={keyword} onChange={(keyword) => onChange({ keyword })} />
        <HTMLSelect
          aria-label={t("jobStatus")}
          options={statuses}
          value={String(hasLeft ?? "")}
          onChange={({ target }) => onChange({ hasLeft: target.value ? target.value === "true" : undefined })}
        />
        {add}
      </div>
      <Loaded query={query}>
        {({ staffs, total }) => (
          <>
            <Grid
              label={t("staff")}
              rows={staffs}
              columns={columns}
              rowName={(person) => person.staffName}
              selection={mayManage ? ticks : undefined}
              onOpen={({ id }) => navigate(personPath(id))}
              pageKey={JSON.stringify(filter)}
              empty={
                <NonIdealState title={t(isFiltered ? "noMatch" : "noStaff")} action={isFiltered ? undefined : add} />
              }
            />
            <SelectionBar count={ticks.rows.length} onClear={ticks.clear}>
              <Button
                intent="primary"
                text={words("movePeople")}
                onClick={() => setMovingIds(ticks.rows.map(({ id }) => id))}
              />
            </SelectionBar>
            <Pager page={page} total={total} onPage={(page) => onChange({ page })} />
          </>
        )}
      </Loaded>
      {dialog && (
        <StaffDialog
          {...dialog}
          department={department?.inScope ? department.id : null}
          onHandOver={setHandOver}
          onClose={() => setDialog(undefined)}
        />
      )}
      {movingIds && (
        <MovePeopleDialog staffIds={movingIds} onMoved={ticks.clear} onClose={() => setMovingIds(undefined)} />
      )}
      {handOver && <HandOverDialog handOver={handOver} onClose={() => setHandOver(undefined)} />}
    </>
  );
}
