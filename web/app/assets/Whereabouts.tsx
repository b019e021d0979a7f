import type { ReactElement } from "react";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { PlaceLink } from "./PlaceLink.tsx";

export interface WhereaboutsProps {
  place: string;
  department: readonly [id: number | null, name: string];
  person: readonly [id: number | null, name: string];
  /** -1 in a grid, whose rows have their own keys. */
  tabIndex?: number;
}

/** An asset's place, department and holder on one line, each a link. */
export function Whereabouts({ place, department, person, tabIndex }: WhereaboutsProps): ReactElement {
  const [departmentId, path] = department;
  const [staffId, name] = person;
  return (
    <>
      <PlaceLink text={place} tabIndex={tabIndex} />
      {place && path && " · "}
      <DepartmentLink id={departmentId} text={path} tabIndex={tabIndex} />
      {(place || path) && name && " · "}
      <PersonLink id={staffId} text={name} tabIndex={tabIndex} />
    </>
  );
}
