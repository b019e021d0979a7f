import { NonIdealState } from "@blueprintjs/core";
import { MapMarker } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Navigate, useSearchParams } from "react-router-dom";
import { suggestPlaces } from "../../common/places/api.ts";
import { placeAddress } from "../../common/places/label.ts";
import { useCall } from "../core/queries.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { usePlaceText } from "./text.ts";

/** Where the place on a slip or in a stock-take leads. Those keep only its text, which may be an old one. */
export default function NamedPlacePage(): ReactElement {
  const t = usePlaceText();
  const text = useSearchParams()[0].get("text") ?? "";
  return (
    <Loaded query={useCall(suggestPlaces, { text })}>
      {({ named, renamed }) => {
        const place = named ?? renamed;
        return place ? (
          <Navigate replace to={placeAddress(place.id)} />
        ) : (
          <NonIdealState
            icon={<MapMarker size={48} />}
            title={t("notNamed", { text })}
            description={t("notNamedHelp")}
            action={<LinkButton to="/places" text={t("places")} />}
          />
        );
      }}
    </Loaded>
  );
}
