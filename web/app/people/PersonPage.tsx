import { Button, NonIdealState, Tag } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { useParams } from "react-router-dom";
import { z } from "zod";
import { flag, optional, text } from "../../common/api/fields.ts";
import { type HandOver, saveStaff } from "../../common/organization/staff.ts";
import { type PersonDetails, personDetails } from "../../common/people/pages.ts";
import { AssetsOf } from "../assets/AssetsOf.tsx";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useMay, useSession } from "../core/session.ts";
import { HandOverDialog, handOverOf } from "../organization/HandOverDialog.tsx";
import { MovePeopleDialog } from "../organization/MovePeopleDialog.tsx";
import { StaffDialog } from "../organization/StaffDialog.tsx";
import { StaffList } from "../organization/StaffList.tsx";
import { useOrganizationText } from "../organization/text.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { type Fact, Facts } from "../ui/Facts.tsx";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { useCommonText } from "../ui/text.ts";
import { LinkDialog } from "./LinkDialog.tsx";
import { HolderHistory, useCostFacts, ViewChoice } from "./parts.tsx";
import { usePeopleText } from "./text.ts";

const ADDRESS = {
  view: z.enum(["assets", "reports", "history"]),
  keyword: optional(text(200)),
  hasLeft: optional(flag),
  ...pageField,
};

/** A dialog keeps the person as they were when it opened, so that a newer edit is noticed. */
type Dialog =
  { kind: "edit" | "move" | "leave" | "link"; person: PersonDetails } | { kind: "handOver"; handOver: HandOver };

function Actions({ person }: { person: PersonDetails }): ReactElement {
  const t = usePeopleText();
  const words = useOrganizationText();
  const common = useCommonText();
  const [dialog, setDialog] = useState<Dialog>();
  const { IsAdmin, settings } = useSession();
  // An edit may lead to a hand-over, which must outlive the edit's closing.
  const close = (): void => setDialog((current) => (current === dialog ? undefined : current));
  return (
    <>
      {person.stillHeld > 0 && (
        <Button
          intent="danger"
          text={words("stillHeld", { total: formatCount(person.stillHeld) })}
          onClick={() => setDialog({ kind: "handOver", handOver: handOverOf(person) })}
        />
      )}
      <Button text={common("edit")} onClick={() => setDialog({ kind: "edit", person })} />
      {IsAdmin && settings.myAssets && !person.hasLeft && (
        <Button text={t("personalLink")} onClick={() => setDialog({ kind: "link", person })} />
      )}
      {!person.hasLeft && <Button text={t("move")} onClick={() => setDialog({ kind: "move", person })} />}
      {!person.hasLeft && <Button text={t("leave")} onClick={() => setDialog({ kind: "leave", person })} />}
      {dialog?.kind === "edit" && (
        <StaffDialog
          person={dialog.person}
          department={null}
          onHandOver={(handOver) => setDialog({ kind: "handOver", handOver })}
          onClose={close}
        />
      )}
      {dialog?.kind === "link" && <LinkDialog person={person} onClose={close} />}
      {dialog?.kind === "move" && <MovePeopleDialog staffIds={[person.id]} onClose={close} />}
      {dialog?.kind === "leave" && (
        <HandOverDialog handOver={handOverOf(dialog.person)} leaver={dialog.person} onClose={close} />
      )}
      {dialog?.kind === "handOver" && <HandOverDialog handOver={dialog.handOver} onClose={close} />}
    </>
  );
}

function useFacts(person: PersonDetails): Fact[] {
  const t = useOrganizationText();
  const cost = useCostFacts(person.buyPrice);
  const { affiliatedDept, deptName, managerId, managerName, hasLeft, userId } = person;
  const details: Fact[] = [
    [t("jobNumber"), person.jobNumber],
    [t("position"), person.position],
    [t("manager"), managerName && <PersonLink key="manager" id={managerId} text={managerName} />],
    [t("email"), person.email],
    [t("phone"), person.phone],
    [t("openStatus"), userId && t(person.opened ? "opened" : "closed")],
  ];
  const status = (
    <Tag minimal intent={hasLeft ? "none" : "success"}>
      {t(hasLeft ? "left" : "onDuty")}
    </Tag>
  );
  return [
    [t("department"), deptName && <DepartmentLink key="department" id={affiliatedDept} text={deptName} />],
    [t("jobStatus"), status],
    ...details.filter(([, value]) => value),
    ...cost,
  ];
}

function PersonView({ person }: { person: PersonDetails }): ReactElement {
  const t = usePeopleText();
  const [{ view = "assets", ...filters }, change] = useAddressFilters(ADDRESS);
  const paging = { page: filters.page, onPage: (page: number) => change({ page }) };
  const { id, assetCount, reportCount, awayCount } = person;
  const reports = reportCount > 0 ? [["reports", reportCount] as const] : [];
  return (
    <>
      <section className="panel">
        <Facts facts={useFacts(person)} />
      </section>
      <ViewChoice
        views={[["assets", assetCount], ...reports, ["history"]]}
        value={view}
        onChange={(chosen) => change({ view: chosen })}
      />
      {view === "assets" && awayCount > 0 && (
        <span className="muted">{t("away", { total: formatCount(awayCount) })}</span>
      )}
      {view === "assets" && (
        <AssetsOf
          filter={{ affiliatedStaff: id }}
          columns={["classificationId", "departmentId", "location", "priceFen"]}
          empty={<NonIdealState title={t("noAssets")} />}
          {...paging}
        />
      )}
      {view === "reports" && <StaffList managerId={id} filters={filters} onChange={change} />}
      {view === "history" && <HolderHistory of="person" id={id} {...paging} />}
    </>
  );
}

export default function PersonPage(): ReactElement {
  const t = usePeopleText();
  const { id = "" } = useParams();
  const query = useCall(personDetails, { id });
  const mayManage = useMay()(saveStaff.access);
  return (
    <Page
      title={query.data?.staffName ?? t("person")}
      actions={mayManage && query.data?.isEditable && <Actions key={id} person={query.data} />}
    >
      <Loaded query={query}>{(person) => <PersonView key={person.id} person={person} />}</Loaded>
    </Page>
  );
}
