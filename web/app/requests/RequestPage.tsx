import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { assetPath, transactionPath } from "../assets/paths.ts";
import { Attachments } from "../attachments/Attachments.tsx";
import { slipPath } from "../books/paths.ts";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { RequestView, type Surroundings } from "./RequestView.tsx";

const BACK_OFFICE: Surroundings = {
  person: (id, name) => <PersonLink id={id} text={name} />,
  department: (id, name) => <DepartmentLink id={id} text={name} />,
  asset: (id, code) => <Link to={assetPath(id)}>{code}</Link>,
  result: ({ kind, businessId, businessNumber }) => (
    <Link to={(kind === "dispose" ? slipPath : transactionPath)(businessId ?? 0)}>{businessNumber}</Link>
  ),
  attachments: (id) => <Attachments owner="request" ownerId={id} />,
};

export default function RequestPage(): ReactElement {
  return <RequestView around={BACK_OFFICE} />;
}
