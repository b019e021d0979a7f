import { Button, NonIdealState, Tag } from "@blueprintjs/core";
import { useLiveQuery } from "dexie-react-hooks";
import { type ReactElement, useEffect } from "react";
import { Link, useNavigate } from "react-router-dom";
import { MAX_PAGE_LENGTH } from "../../../common/api/fields.ts";
import { listOrders, type Order } from "../../../common/inventory/orders.ts";
import { useCall } from "../../core/queries.ts";
import { useSession } from "../../core/session.ts";
import { Loading } from "../../ui/Loaded.tsx";
import { countPath } from "../paths.ts";
import { forgetOrder, store, waitingScans } from "./store.ts";
import { sendWaiting } from "./sync.ts";
import { useText } from "./text.ts";

/** Sends what any order still has waiting, and lets go of those that are over. */
async function tidy(userId: number, open: readonly Order[]): Promise<void> {
  for (const order of await store.orders.where({ userId }).toArray()) {
    // An order whose scans cannot be sent stays listed, and says why when it is opened.
    const sent = await sendWaiting(order).then(
      () => true,
      () => false,
    );
    if (sent && !open.some(({ id }) => id === order.id)) await forgetOrder(order.key);
  }
}

/** The open orders; with no network, those that this device has kept. */
export function OrderChooser(): ReactElement {
  const t = useText();
  const navigate = useNavigate();
  const userId = useSession().LoginID;
  const query = useCall(listOrders, { open: true, length: MAX_PAGE_LENGTH });
  const open = query.data?.anlageninventurs;
  const kept = useLiveQuery(async () => {
    const orders = await store.orders.where({ userId }).toArray();
    return Promise.all(orders.map(async (order) => ({ ...order, waiting: await waitingScans(order.key).count() })));
  }, [userId]);
  // A list from before the network went may lack an order that has been kept since.
  const isFresh = query.isSuccess && query.isFetchedAfterMount;
  useEffect(() => {
    if (open && isFresh) void tidy(userId, open);
  }, [userId, open, isFresh]);

  const offered = (open ?? []).filter(({ mayCount }) => mayCount).map(({ id, name }) => ({ id, name, waiting: 0 }));
  const orders = [...new Map([...offered, ...(kept ?? [])].map((order) => [order.id, order])).values()];
  return (
    <div className="count">
      <header className="row">
        <h1>{t("title")}</h1>
        {query.isError ? <Tag intent="warning">{t("offline")}</Tag> : <Link to="/inventory/list">{t("toOrders")}</Link>}
      </header>
      {orders.map(({ id, name, waiting }) => (
        <Button
          key={id}
          size="large"
          alignText="start"
          text={name}
          endIcon={waiting > 0 && <Tag intent="warning">{t("waiting", { count: waiting })}</Tag>}
          onClick={() => navigate(countPath(id))}
        />
      ))}
      {orders.length === 0 &&
        (query.isPending ? <Loading /> : <NonIdealState title={t("noOrders")} description={t("noOrdersHelp")} />)}
    </div>
  );
}
