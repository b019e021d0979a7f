import type { ReactElement } from "react";
import { useLocation } from "react-router-dom";
import { Problem } from "./Problem.tsx";

export default function ErrorPage(): ReactElement {
  const { pathname } = useLocation();
  return <Problem kind={pathname.includes("404") ? "notFound" : pathname.includes("401") ? "forbidden" : "failed"} />;
}
