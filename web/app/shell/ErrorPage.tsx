import type { ReactElement } from "react";
import { useLocation } from "react-router-dom";
import { Problem } from "./Problem.tsx";

export default function ErrorPage(): ReactElement {
  const { pathname } = useLocation();
  if (pathname.includes("404")) return <Problem kind="notFound" />;
  if (pathname.includes("401")) return <Problem kind="forbidden" />;
  return <Problem kind="failed" />;
}
