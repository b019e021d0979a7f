import { HTMLSelect, NonIdealState, SegmentedControl } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import {
  listRequests,
  REQUEST_BOXES,
  REQUEST_STATUS_NAMES,
  REQUEST_STATUSES,
  REQUESTS_PATH,
  type RequestBox,
} from "../../common/requests/api.ts";
import { useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { AskForAsset } from "./AskForAsset.tsx";
import { RequestList } from "./RequestList.tsx";
import { useText } from "./text.ts";

const FILTERS = { box: z.enum(REQUEST_BOXES), status: z.enum(REQUEST_STATUSES), ...pageField };

export default function RequestsPage(): ReactElement {
  const t = useText();
  const language = useLanguage();
  const isAdmin = useMay()("admin");
  const [{ box = "toDecide", status, page }, change] = useAddressFilters(FILTERS);
  const query = useCall(listRequests, { box, status, ...usePaging(page) }, { keep: true });
  const statuses = REQUEST_STATUSES.map((value) => ({ value, label: REQUEST_STATUS_NAMES[value][language] }));
  const actions = (
    <>
      {isAdmin && <LinkButton to="/requests/rules" text={t("rules")} />}
      <AskForAsset path={REQUESTS_PATH} />
    </>
  );
  return (
    <Page title={t("title")} actions={actions}>
      <div className="row">
        <SegmentedControl
          aria-label={t("title")}
          value={box}
          options={REQUEST_BOXES.map((value) => ({ value, label: t(value) }))}
          onValueChange={(value) => change({ box: value as RequestBox, status: undefined })}
        />
        {box !== "toDecide" && (
          <HTMLSelect
            aria-label={t("status")}
            value={status ?? ""}
            options={[{ value: "", label: t("anyStatus") }, ...statuses]}
            onChange={({ target }) => change({ status: FILTERS.status.safeParse(target.value).data })}
          />
        )}
      </div>
      <Loaded query={query}>
        {({ total, requests }) =>
          total === 0 ? (
            <NonIdealState title={t(box === "toDecide" ? "noneToDecide" : "none")} />
          ) : (
            <>
              <RequestList requests={requests} path={REQUESTS_PATH} />
              <Pager page={page} total={total} onPage={(next) => change({ page: next })} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
