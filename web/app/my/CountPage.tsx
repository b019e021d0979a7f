import { Button, InputGroup, type Intent, NonIdealState, RadioGroup, Tag } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { Navigate, useSearchParams } from "react-router-dom";
import { codeOfScan } from "../../common/inventory/model.ts";
import { EXCUSES, type Excuse, explainOwn, type MyCount, myCount, type OwnCountState } from "../../common/my/count.ts";
import { MY_HOME } from "../../common/organization/personal-links.ts";
import { formatCount } from "../core/format.ts";
import { useCall, write } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { usePaging } from "../ui/Pager.tsx";
import { Panel } from "../ui/Panel.tsx";
import { MyPager } from "./MyPager.tsx";
import { OwnScanner } from "./OwnScanner.tsx";
import { useMyText } from "./text.ts";

type Asked = MyCount["assets"][number];

const INTENTS: Record<OwnCountState, Intent> = { pending: "warning", explained: "none", counted: "success" };

function ExplainDialog({ asset, onClose }: { asset: Asked; onClose: () => void }): ReactElement {
  const t = useMyText();
  const language = useLanguage();
  const form = useForm({ excuse: "cannotFind" as Excuse, text: "" });
  const send = (): Promise<null> => write(explainOwn, { assetId: asset.id, ...form.values });
  return (
    <FormDialog title={`${asset.code} ${asset.name}`} submitText={t("send")} onSubmit={send} onClose={onClose}>
      <RadioGroup
        label={t("why")}
        options={Object.entries(EXCUSES).map(([value, label]) => ({ value, label: label[language] }))}
        selectedValue={form.values.excuse}
        onChange={({ currentTarget }) => form.set({ excuse: currentTarget.value as Excuse })}
      />
      <Field label={t("more")}>
        <InputGroup maxLength={500} {...form.bind("text")} />
      </Field>
    </FormDialog>
  );
}

function Row({ asset }: { asset: Asked }): ReactElement {
  const t = useMyText();
  const [isExplaining, setExplaining] = useState(false);
  const { code, name, location, state } = asset;
  return (
    <li aria-label={code}>
      <div className="grow">
        {name}
        <div className="muted">{[code, location].filter(Boolean).join(" · ")}</div>
      </div>
      <div className="my-list-end">
        <Tag minimal intent={INTENTS[state]}>
          {t(state)}
        </Tag>
        {state === "pending" && <Button size="small" text={t("cannot")} onClick={() => setExplaining(true)} />}
      </div>
      {isExplaining && <ExplainDialog asset={asset} onClose={() => setExplaining(false)} />}
    </li>
  );
}

function NoCount(): ReactElement {
  const t = useMyText();
  const label = useSearchParams()[0].get("label");
  if (!label) return <NonIdealState title={t("noCount")} />;
  return <Navigate replace to={`${MY_HOME}?${new URLSearchParams({ keyword: codeOfScan(origin + label) })}`} />;
}

export default function CountPage(): ReactElement {
  const t = useMyText();
  const [page, setPage] = useState(1);
  const query = useCall(myCount, usePaging(page), { keep: true });
  return (
    <Page title={t("count")}>
      <Loaded query={query} staysUsable>
        {({ orders, assets, total, pending }) =>
          total === 0 ? (
            <NoCount />
          ) : (
            <>
              <span className="muted">{t("countHelp", { orders: orders.join(" · ") })}</span>
              <OwnScanner isDone={page === 1 && assets.every(({ state }) => state === "counted")} />
              <Panel
                title={
                  pending > 0 ? t("left", { pending: formatCount(pending), total: formatCount(total) }) : t("allDone")
                }
              >
                <ul className="my-list">
                  {assets.map((asset) => (
                    <Row key={asset.id} asset={asset} />
                  ))}
                </ul>
                <MyPager page={page} total={total} onPage={setPage} />
              </Panel>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
