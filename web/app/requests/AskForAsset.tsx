import "./requests.css";
import { Button, InputGroup, Radio, SegmentedControl, TextArea } from "@blueprintjs/core";
import { Search } from "@blueprintjs/icons";
import { type ReactElement, type ReactNode, useState } from "react";
import { offeredAssets, requestOptions } from "../../common/requests/api.ts";
import { requestErrors } from "../../common/requests/errors.ts";
import { messageOf } from "../core/api.ts";
import { today } from "../core/clock.ts";
import { useCall, useLookup } from "../core/queries.ts";
import { DateField } from "../ui/DateField.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { ignoreEnter, useForm } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { useSettled } from "../ui/settled.ts";
import { useSending } from "./sending.ts";
import { useText } from "./text.ts";
import { daysText } from "./words.ts";

type Offer = "receive" | "borrow";

interface OffersProps {
  kind: Offer;
  value: number | null;
  onChange: (id: number | null) => void;
}

function Offers({ kind, value, onChange }: OffersProps): ReactElement {
  const t = useText();
  const [name, setName] = useState("");
  const query = useCall(offeredAssets, { kind, name: useSettled(name) }, { keep: true });
  // A choice that the search hides must not be sent unseen.
  function search(typed: string): void {
    setName(typed);
    onChange(null);
  }
  return (
    <>
      <InputGroup
        type="search"
        leftIcon={<Search />}
        maxLength={100}
        aria-label={t("searchAssets")}
        placeholder={t("searchAssets")}
        value={name}
        onValueChange={search}
        onKeyDown={ignoreEnter}
      />
      <Loaded query={query}>
        {({ total, assets }) => (
          <fieldset className="request-offers" aria-label={t("onOffer")}>
            {assets.map(({ id, code, name, specifications, taken }) => (
              <Radio key={id} name="asset" checked={id === value} onChange={() => onChange(id)}>
                {name} <span className="muted">{[code, specifications].filter(Boolean).join(" · ")}</span>
                {taken.length > 0 && (
                  <small className="muted">
                    {t("taken", { days: taken.map((each) => daysText(t, each.fromDate, each.toDate)).join(", ") })}
                  </small>
                )}
              </Radio>
            ))}
            {total === 0 && <p className="muted">{t("nothingOnOffer")}</p>}
            {total > assets.length && <p className="muted">{t("moreOnOffer", { more: total - assets.length })}</p>}
          </fieldset>
        )}
      </Loaded>
    </>
  );
}

interface AskDialogProps {
  kinds: readonly Offer[];
  path: string;
  onClose: () => void;
}

function AskDialog({ kinds, path, onClose }: AskDialogProps): ReactElement {
  const t = useText();
  const send = useSending(path);
  const blank = { kind: kinds[0] as Offer, assetId: null as number | null, fromDate: today(), toDate: "", reason: "" };
  const form = useForm(blank, ({ kind, assetId, toDate }) => ({
    assetId: assetId === null && t("chooseAsset"),
    toDate: kind === "borrow" && toDate === "" && messageOf(requestErrors.lastDayRequired()),
  }));
  const { kind, assetId, ...rest } = form.values;
  return (
    <FormDialog
      title={t("askForAsset")}
      submitText={t("send")}
      check={form.check}
      onSubmit={() => send({ kind, assetIds: [assetId ?? 0], ...rest })}
      onClose={onClose}
    >
      <div className="stack request-form">
        {kinds.length > 1 && (
          <SegmentedControl
            fill
            aria-label={t("askForAsset")}
            value={kind}
            options={kinds.map((value) => ({ value, label: t(value) }))}
            onValueChange={(value) => form.set({ kind: value as Offer, assetId: null })}
          />
        )}
        <Offers kind={kind} value={assetId} onChange={(id) => form.set({ assetId: id })} />
        <Failure message={form.errors.assetId || ""} />
        {kind === "borrow" && (
          <div className="request-days">
            <Field label={t("fromDate")}>
              <DateField value={rest.fromDate} onChange={(fromDate) => form.set({ fromDate })} />
            </Field>
            <Field label={t("toDate")} required error={form.errors.toDate}>
              <DateField value={rest.toDate} onChange={(toDate) => form.set({ toDate })} />
            </Field>
          </div>
        )}
        <Field label={t("reason")}>
          <TextArea fill rows={2} maxLength={1000} {...form.bind("reason")} />
        </Field>
      </div>
    </FormDialog>
  );
}

/** The button, where she may ask to receive or borrow. The new request opens below `path`. */
export function AskForAsset({ path }: { path: string }): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  const openKinds = useLookup(requestOptions, {}).data?.openKinds ?? [];
  const kinds = openKinds.filter((kind) => kind === "receive" || kind === "borrow");
  if (kinds.length === 0) return null;
  return (
    <>
      <Button intent="primary" text={t("askForAsset")} onClick={() => setOpen(true)} />
      {isOpen && <AskDialog kinds={kinds} path={path} onClose={() => setOpen(false)} />}
    </>
  );
}
