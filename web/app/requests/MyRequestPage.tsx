import type { ReactElement } from "react";
import { RequestView } from "./RequestView.tsx";

export default function MyRequestPage(): ReactElement {
  return <RequestView />;
}
