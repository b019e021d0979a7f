import { Button, Callout, Dialog, DialogBody, DialogFooter } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { lateScans } from "../../common/inventory/items.ts";
import type { OrderDetails } from "../../common/inventory/orders.ts";
import { PlaceLink } from "../assets/PlaceLink.tsx";
import { formatMoment } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { ListTable } from "../ui/ListTable.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { TableHead } from "../ui/TableHead.tsx";
import { useCommonText } from "../ui/text.ts";
import { useText } from "./text.ts";

export function LateScans({ order }: { order: OrderDetails }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const [page, setPage] = useState<number>();
  const query = useCall(
    lateScans,
    { anlageninventurId: order.id, ...usePaging(page) },
    { enabled: page !== undefined },
  );
  const close = (): void => setPage(undefined);
  return (
    <Callout compact intent="warning" icon={null}>
      {t("late", { count: order.lateScans })} <Button size="small" text={t("show")} onClick={() => setPage(1)} />
      <Dialog
        isOpen={page !== undefined}
        isCloseButtonShown={false}
        title={t("lateTitle")}
        className="order-dialog"
        style={{ width: 720 }}
        onClose={close}
      >
        <DialogBody>
          <Loaded query={query}>
            {({ scans, total }) => (
              <>
                <ListTable striped width="100%">
                  <TableHead titles={[t("code"), t("seenLocation"), t("seenBy"), t("seenTime")]} />
                  <tbody>
                    {scans.map((scan) => (
                      <tr key={scan.id}>
                        <td>{scan.assetCoding}</td>
                        <td>
                          <PlaceLink text={scan.depositSite} />
                        </td>
                        <td>{scan.seenBy}</td>
                        <td>{formatMoment(scan.seenTime)}</td>
                      </tr>
                    ))}
                  </tbody>
                </ListTable>
                <Pager page={page} total={total} onPage={setPage} />
              </>
            )}
          </Loaded>
        </DialogBody>
        <DialogFooter actions={<Button text={common("close")} onClick={close} />} />
      </Dialog>
    </Callout>
  );
}
