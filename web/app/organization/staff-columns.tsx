import { Tag } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { deleteStaff, type HandOver, type Staff } from "../../common/organization/staff.ts";
import { formatCount } from "../core/format.ts";
import { useMay } from "../core/session.ts";
import type { GridColumn } from "../ui/Grid.tsx";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useRemove } from "../ui/remove.ts";
import { useCommonText } from "../ui/text.ts";
import { handOverOf } from "./HandOverDialog.tsx";
import { useOrganizationText, useReportsNote } from "./text.ts";

const DETAIL_WIDTHS = { managerName: 100, email: 200, phone: 130 };

interface StaffActions {
  onEdit: (person: Staff) => void;
  onHandOver: (handOver: HandOver) => void;
}

/** `shown` are the people of this page. */
export function useStaffColumns(shown: readonly Staff[], { onEdit, onHandOver }: StaffActions): GridColumn<Staff>[] {
  const t = useOrganizationText();
  const common = useCommonText();
  const navigate = useNavigate();
  const mayManage = useMay()(deleteStaff.access);
  const reportsNote = useReportsNote();
  const remove = useRemove(deleteStaff);

  const login = ({ id, staffName, userId, opened, hasLeft }: Staff): ReactNode => {
    if (userId !== null) return t(opened ? "opened" : "closed");
    if (hasLeft) return t("notOpened");
    return (
      <RowAction
        text={t("notOpened")}
        of={`(${t("openSubUser", { name: staffName })})`}
        onClick={() => navigate(`/permission/sub-users?staff=${id}`)}
      />
    );
  };
  const actions = (person: Staff): ReactElement => {
    const { id, revision, staffName: name, stillHeld } = person;
    const edit = <RowAction text={common("edit")} of={name} onClick={() => onEdit(person)} />;
    const reports = reportsNote(person.reportCount, person.managerName);
    if (stillHeld > 0) {
      const text = t("stillHeld", { total: formatCount(stillHeld) });
      return (
        <>
          <RowAction danger text={text} of={name} onClick={() => onHandOver(handOverOf(person))} />
          {edit}
        </>
      );
    }
    return (
      <>
        <RowAction text={t("assets")} of={name} onClick={() => navigate(`/asset/list?affiliatedStaff=${id}`)} />
        {edit}
        <RowAction
          danger
          text={common("delete")}
          of={name}
          onClick={() => remove({ id, revision }, `${t("deleteStaffQuestion", { name })} ${reports}`.trim())}
        />
      </>
    );
  };
  const status = (person: Staff): ReactElement => (
    <Tag minimal intent={person.hasLeft ? "none" : "success"}>
      {t(person.hasLeft ? "left" : "onDuty")}
    </Tag>
  );
  const columns: GridColumn<Staff>[] = [
    {
      id: "name",
      title: t("staffName"),
      text: (person) => person.staffName,
      cell: ({ id, staffName }) => <PersonLink id={id} text={staffName} tabIndex={-1} />,
    },
    { id: "number", title: t("jobNumber"), width: 95, cell: (person) => person.jobNumber },
    {
      id: "department",
      title: t("department"),
      text: (person) => person.deptLabel,
      cell: (person) => <DepartmentLink id={person.affiliatedDept} text={person.deptLabel} tabIndex={-1} />,
    },
    { id: "position", title: t("position"), width: 85, cell: (person) => person.position },
    { id: "status", title: t("jobStatus"), width: 85, cell: status },
  ];
  const managing: GridColumn<Staff>[] = [
    { id: "login", title: t("openStatus"), width: 110, cell: login },
    { id: "actions", title: common("actions"), width: 165, cell: actions },
  ];
  // These take room only in a company that uses them.
  const details = (["managerName", "email", "phone"] as const)
    .filter((field) => shown.some((person) => person[field]))
    .map(
      (field): GridColumn<Staff> => ({
        id: field,
        title: t(field === "managerName" ? "manager" : field),
        width: DETAIL_WIDTHS[field],
        text: (person) => person[field] ?? "",
        cell: (person) =>
          field === "managerName" ? (
            <PersonLink id={person.managerId} text={person.managerName} tabIndex={-1} />
          ) : (
            person[field]
          ),
      }),
    );
  return [...columns, ...(mayManage ? managing : []), ...details];
}
