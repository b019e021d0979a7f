import { Button, NonIdealState, Tag } from "@blueprintjs/core";
import { ChevronRight } from "@blueprintjs/icons";
import { useLiveQuery } from "dexie-react-hooks";
import { type ReactElement, useEffect } from "react";
import { Link, useNavigate } from "react-router-dom";
import { MAX_PAGE_LENGTH } from "../../../common/api/fields.ts";
import { listOrders, type Order } from "../../../common/inventory/orders.ts";
import { useCall } from "../../core/queries.ts";
import { useSession } from "../../core/session.ts";
import { Loading } from "../../ui/Loaded.tsx";
import { countPath } from "../paths.ts";
import { dropCopy, forgetOrder, type KeptOrder, store, waitingScans } from "./store.ts";
import { isOrderGone, sendWaiting } from "./sync.ts";
import { useText } from "./text.ts";

/** Sends what a kept order still has waiting, and forgets the order if the user can no longer count in it. */
async function updateKeptOrder(kept: KeptOrder, onServer: Order | undefined): Promise<void> {
  if (onServer) await store.orders.update(kept.key, { name: onServer.name });
  try {
    await sendWaiting(kept);
    if (!onServer?.mayCount) await forgetOrder(kept.key);
  } catch (error) {
    // An order whose scans cannot be sent stays listed, and says why when it is opened.
    if (isOrderGone(error)) await dropCopy(kept);
  }
}

async function updateKeptOrders(userId: number, open: readonly Order[]): Promise<void> {
  for (const kept of await store.orders.where({ userId }).toArray()) {
    const onServer = open.find(({ id }) => id === kept.id);
    await updateKeptOrder(kept, onServer);
  }
}

interface Offer {
  readonly id: number;
  readonly name: string;
  /** The number of its scans that are still to send. */
  readonly waiting: number;
}

async function keptOffers(userId: number): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const { id, key, name, gone } of await store.orders.where({ userId }).toArray()) {
    const waiting = await waitingScans(key).count();
    if (!gone || waiting > 0) offers.push({ id, name, waiting });
  }
  return offers;
}

/** The open orders; with no network, those that this device has kept. */
export function OrderChooser(): ReactElement {
  const t = useText();
  const navigate = useNavigate();
  const userId = useSession().LoginID;
  const query = useCall(listOrders, { open: true, length: MAX_PAGE_LENGTH });
  const open = query.data?.anlageninventurs;
  const kept = useLiveQuery(() => keptOffers(userId), [userId]);
  // A list from before the network went may lack an order that has been kept since.
  const isFresh = query.isSuccess && query.isFetchedAfterMount;
  useEffect(() => {
    if (open && isFresh) void updateKeptOrders(userId, open);
  }, [userId, open, isFresh]);

  const offers = new Map<number, Offer>();
  for (const { id, name, mayCount } of open ?? []) if (mayCount) offers.set(id, { id, name, waiting: 0 });
  for (const offer of kept ?? []) offers.set(offer.id, { ...offer, name: offer.name || t("unnamedOrder") });
  const nothing = query.isPending ? (
    <Loading />
  ) : (
    <NonIdealState title={t("noOrders")} description={t("noOrdersHelp")} />
  );
  return (
    <div className="count">
      <header className="row">
        <h1>{t("title")}</h1>
        {query.isError ? <Tag intent="warning">{t("offline")}</Tag> : <Link to="/inventory/list">{t("toOrders")}</Link>}
      </header>
      {offers.size > 0 && <div className="muted">{t("chooseOrder")}</div>}
      {[...offers.values()].map(({ id, name, waiting }) => (
        <Button
          key={id}
          size="large"
          alignText="start"
          text={name}
          endIcon={waiting > 0 ? <Tag intent="warning">{t("waiting", { count: waiting })}</Tag> : <ChevronRight />}
          onClick={() => navigate(countPath(id))}
        />
      ))}
      {offers.size === 0 && nothing}
    </div>
  );
}
