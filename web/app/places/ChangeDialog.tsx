// Renames, moves or merges a place. A merge cannot be undone, so only that waits until its preview is shown.

import { HTMLTable, InputGroup, Tag } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import { TEXT_LIMITS } from "../../common/assets/model.ts";
import {
  changePlace,
  type PlaceChangeKind,
  type PlaceChangePreview,
  type PlaceDetails,
  previewPlaceChange,
} from "../../common/places/api.ts";
import { placeAddress } from "../../common/places/label.ts";
import { PlaceLink } from "../assets/PlaceLink.tsx";
import { PlacePicker } from "../assets/PlacePicker.tsx";
import { call, messageOf } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useReprintOffer } from "../ui/ReprintOffer.tsx";
import { Scrolling } from "../ui/Scrolling.tsx";
import { useSave } from "../ui/save.ts";
import { useSettled } from "../ui/settled.ts";
import { TableHead } from "../ui/TableHead.tsx";
import { usePlaceText } from "./text.ts";

function Preview({ preview }: { preview: PlaceChangePreview }): ReactElement {
  const t = usePlaceText();
  const { places, placeCount, assetCount } = preview;
  return (
    <>
      <Scrolling as="section" className="place-preview" aria-label={t("preview")}>
        <HTMLTable compact striped className="plain-table">
          <TableHead titles={[t("now"), t("afterwards")]} />
          <tbody>
            {places.map(({ from, to, merges }) => (
              <tr key={from}>
                <td>
                  <PlaceLink text={from} />
                </td>
                <td>
                  {to} {merges && <Tag minimal>{t("merges")}</Tag>}
                </td>
              </tr>
            ))}
          </tbody>
        </HTMLTable>
      </Scrolling>
      {placeCount > places.length && <p>{t("andMore", { more: formatCount(placeCount - places.length) })}</p>}
      <p className="muted">{t("rewrites", { total: formatCount(assetCount) })}</p>
    </>
  );
}

interface ChangeDialogProps {
  place: PlaceDetails;
  kind: PlaceChangeKind;
  onClose: () => void;
}

export function ChangeDialog({ place, kind, onClose }: ChangeDialogProps): ReactElement {
  const t = usePlaceText();
  const save = useSave();
  const offerReprint = useReprintOffer();
  const navigate = useNavigate();
  const [first] = useState({ rename: place.name, move: place.above.at(-1)?.path ?? "", merge: "" }[kind]);
  const [typed, setTyped] = useState(first);
  const [isAsked, setAsked] = useState(false);
  const change = { id: place.id, kind, to: useSettled(typed.trim()) };
  const query = useCall(previewPlaceChange, change, { enabled: isAsked || change.to !== first });
  const isCurrent = change.to === typed.trim();
  const preview = isCurrent ? query.data : undefined;
  const error = isCurrent && query.isError && messageOf(query.error);

  function check(): boolean {
    setAsked(true);
    return !error && typed.trim() !== first;
  }

  async function submit(): Promise<void> {
    const wanted = { ...change, to: typed.trim() };
    const { revision } = preview ?? (await call(previewPlaceChange, wanted));
    const { id } = await save(changePlace, { ...wanted, revision });
    offerReprint({ placeId: id });
    if (id !== place.id) await navigate(placeAddress(id), { replace: true });
  }

  const input = { autoFocus: true, value: typed, onValueChange: setTyped };
  return (
    <FormDialog
      title={t(kind)}
      submitText={t(`${kind}Submit`)}
      width={600}
      check={check}
      isLoading={kind === "merge" && (!isCurrent || query.isLoading)}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t(`${kind}Field`)} help={t(`${kind}Help`)} error={error}>
        {kind === "rename" ? <InputGroup maxLength={TEXT_LIMITS.location} {...input} /> : <PlacePicker {...input} />}
      </Field>
      {preview && <Preview preview={preview} />}
    </FormDialog>
  );
}
