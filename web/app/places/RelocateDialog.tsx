// Moving an office: all that is at one place goes to another, in one operation.

import { Checkbox, HTMLTable } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import { withTheirParts } from "../../common/assets/parts.ts";
import type { Asset } from "../../common/assets/query.ts";
import type { PlaceDetails } from "../../common/places/api.ts";
import { isSamePlace } from "../../common/places/path.ts";
import { createTransaction, previewTransaction } from "../../common/transactions/api.ts";
import { TransactionKind } from "../../common/transactions/kinds.ts";
import { PlaceLink } from "../assets/PlaceLink.tsx";
import { PlacePicker } from "../assets/PlacePicker.tsx";
import { usePartText } from "../assets/parts/text.ts";
import { transactionPath } from "../assets/paths.ts";
import { useFieldText } from "../assets/text.ts";
import { formatCount } from "../core/format.ts";
import { useCall, write } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { useForm } from "../ui/form.ts";
import { PersonLink } from "../ui/HolderLinks.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { TableHead } from "../ui/TableHead.tsx";
import { usePlaceText } from "./text.ts";

interface MovingAssetsProps {
  assets: readonly Asset[];
  showsPlaces: boolean;
  stayingIds: readonly number[];
  onToggle: (id: number) => void;
}

function MovingAssets({ assets, showsPlaces, stayingIds, onToggle }: MovingAssetsProps): ReactElement {
  const t = usePlaceText();
  const field = useFieldText();
  const part = usePartText();
  return (
    <section className="place-preview" aria-label={t("preview")}>
      <HTMLTable compact striped className="plain-table">
        <TableHead titles={[field("code"), field("name"), field(showsPlaces ? "location" : "staffId")]} />
        <tbody>
          {assets.map(
            ({ id, assetCoding, assetName, parentCode, affiliatedStaff, StaffName, placeId, depositSite }) => (
              <tr key={id}>
                <td>
                  <Checkbox label={assetCoding} checked={!stayingIds.includes(id)} onChange={() => onToggle(id)} />
                </td>
                <td>
                  {assetName} {parentCode !== "" && part("ofWhole", { code: parentCode })}
                </td>
                <td>
                  {showsPlaces ? (
                    <PlaceLink id={placeId} text={depositSite} />
                  ) : (
                    <PersonLink id={affiliatedStaff} text={StaffName} />
                  )}
                </td>
              </tr>
            ),
          )}
        </tbody>
      </HTMLTable>
    </section>
  );
}

export function RelocateDialog({ place, onClose }: { place: PlaceDetails; onClose: () => void }): ReactElement {
  const t = usePlaceText();
  const navigate = useNavigate();
  const { userName: operator } = useSession();
  const [page, setPage] = useState(1);
  const [stayingIds, setStayingIds] = useState<number[]>([]);
  const hasAssetsBelow = place.assetCount > place.ownAssetCount;
  const form = useForm({ to: "" }, ({ to }) => {
    if (to.trim() === "") return { to: t("destinationMissing") };
    return { to: !hasAssetsBelow && isSamePlace(to, place.path) && t("destinationSame") };
  });
  const paging = usePaging(page);
  const businessStatus = TransactionKind.alter;
  const selection = { filter: { placeId: place.id, notScrapped: true }, sortKey: "assetCoding", isASC: true } as const;
  const query = useCall(previewTransaction, { businessStatus, selection, ...paging }, { keep: true });
  const count = query.data?.ids.filter((id) => !stayingIds.includes(id)).length ?? place.assetCount;
  const total = formatCount(count);

  /** An asset's parts stay or go with it, until they are ticked by themselves. */
  function toggle(id: number): void {
    const family = withTheirParts([id], query.data?.links ?? []);
    const others = stayingIds.filter((other) => !family.includes(other));
    setStayingIds(stayingIds.includes(id) ? others : [...others, ...family]);
  }

  async function submit(): Promise<void> {
    if (!query.data) throw new Error(t("awaitPreview"));
    const { ids, revisions } = query.data;
    const to = form.values.to.trim();
    const id = await write(createTransaction, {
      businessStatus,
      selection: { ids, revisions, except: stayingIds },
      stayingIds,
      depositSite: to,
      operator,
      remark: t("relocationRemark", { path: place.path }),
    });
    showSuccess(t("relocated", { total, to }));
    await navigate(transactionPath(id));
  }

  return (
    <FormDialog
      title={t("relocateTitle", { name: place.name })}
      submitText={t("relocateSubmit", { count, total })}
      width={680}
      check={form.check}
      isLoading={query.isLoading}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field required label={t("destination")} help={hasAssetsBelow && t("relocateBelow")} error={form.errors.to}>
        <PlacePicker autoFocus {...form.bind("to")} />
      </Field>
      <p className="muted">{t("relocateHelp")}</p>
      <Loaded query={query}>
        {({ assets, ids }) => (
          <>
            <MovingAssets assets={assets} showsPlaces={hasAssetsBelow} stayingIds={stayingIds} onToggle={toggle} />
            {(page > 1 || ids.length > paging.length) && <Pager page={page} total={ids.length} onPage={setPage} />}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
