import { ChevronRight } from "@blueprintjs/icons";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router-dom";
import { MY_COUNT_PATH } from "../../common/inventory/self-count.ts";
import { myCount } from "../../common/my/count.ts";
import { myHandOvers } from "../../common/my/hand-overs.ts";
import { myHandOverPath } from "../../common/transactions/receipts.ts";
import { useMe } from "../core/employee.ts";
import { useCall } from "../core/queries.ts";
import { AssetsOfReceipt } from "../transactions/answers/marks.tsx";
import { useMyText } from "./text.ts";

/** Further ones follow as these are signed. */
const SHOWN_HAND_OVERS = 5;

function Task({ to, title, children }: { to: string; title: string; children: ReactNode }): ReactElement {
  return (
    <Link className="panel my-task" to={to}>
      <span className="grow">
        <strong>{title}</strong>
        <span>{children}</span>
      </span>
      <ChevronRight />
    </Link>
  );
}

/** What she is asked to do. */
export function Waiting(): ReactNode {
  const t = useMyText();
  const options = { enabled: useMe().isOpen };
  const receipts = useCall(myHandOvers, { waiting: true, length: SHOWN_HAND_OVERS }, options).data?.receipts ?? [];
  const { pending = 0, orders = [] } = useCall(myCount, { length: 0 }, options).data ?? {};
  if (receipts.length === 0 && pending === 0) return null;
  return (
    <section className="stack" aria-label={t("waiting")}>
      {receipts.map((receipt) => (
        <Task key={receipt.id} to={myHandOverPath(receipt.id)} title={t("toSign")}>
          <AssetsOfReceipt receipt={receipt} />
        </Task>
      ))}
      {pending > 0 && (
        <Task to={MY_COUNT_PATH} title={t("toCount", { count: pending })}>
          {orders.join(" · ")}
        </Task>
      )}
    </section>
  );
}
