import { Button, NonIdealState } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { listRequests, MY_REQUESTS_PATH } from "../../common/requests/api.ts";
import { useCall } from "../core/queries.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { AskForAsset } from "./AskForAsset.tsx";
import { RequestList } from "./RequestList.tsx";
import { useText } from "./text.ts";

const AT_ONCE = 30;

function Box({ box, empty }: { box: "toDecide" | "mine"; empty?: ReactNode }): ReactElement {
  const t = useText();
  const [length, setLength] = useState(AT_ONCE);
  const query = useCall(listRequests, { box, length }, { keep: true });
  return (
    <Loaded query={query}>
      {({ total, requests }) =>
        total === 0 ? (
          empty
        ) : (
          <section className="stack" aria-label={t(box)}>
            <h2 className="section-title">{t(box)}</h2>
            <RequestList requests={requests} path={MY_REQUESTS_PATH} />
            {total > length && <Button text={t("showMore")} onClick={() => setLength(length + AT_ONCE)} />}
          </section>
        )
      }
    </Loaded>
  );
}

export default function MyRequestsPage(): ReactElement {
  const t = useText();
  return (
    <Page title={t("title")} actions={<AskForAsset path={MY_REQUESTS_PATH} />}>
      <Box box="toDecide" />
      <Box box="mine" empty={<NonIdealState className="request-none" description={t("noneOfMine")} />} />
    </Page>
  );
}
