// What the finder offers for a text, in the order in which it lists them.
import { Application, Box, DiagramTree, MapMarker, Person, Tag, ThList } from "@blueprintjs/icons";
import type { ReactElement, ReactNode } from "react";
import type { Findings } from "../../../common/assets/find.ts";
import { departmentPath, personPath } from "../../../common/organization/links.ts";
import { placeAddress } from "../../../common/places/label.ts";
import { nameMatcher, searchForm, wordsOf } from "../../../common/text/words.ts";
import { useNamedCategories } from "../../assets/named-categories.ts";
import { assetPath, listPath } from "../../assets/paths.ts";
import { StatusTag } from "../../assets/StatusTag.tsx";
import { formatCount, joined } from "../../core/format.ts";
import { useLanguage } from "../../core/text.ts";
import { DAILY_ICONS, useMenuRoutes } from "../menu.tsx";
import { routeAt } from "../routes.ts";
import { exactTarget } from "./targets.ts";
import { useFinderText } from "./text.ts";

const MOST_SCREENS = 5;
const USER_CENTER = "/uesr/information";

export interface Result {
  readonly group: "screens" | "assets" | "people" | "departments" | "places" | "categories";
  readonly to: string;
  readonly icon: ReactElement;
  readonly name: string;
  readonly note?: string;
  readonly tag?: ReactNode;
}

/** By their titles in either language. With no text, the daily ones. */
export function useScreenResults(text: string): Result[] {
  const language = useLanguage();
  const routes = [...useMenuRoutes(), ...[routeAt(USER_CENTER) ?? []].flat()];
  const matchers = wordsOf(text).map(nameMatcher);
  const matches = (title: string): boolean => matchers.every((matcher) => matcher(searchForm(title)));
  const found =
    text === ""
      ? [...DAILY_ICONS.keys()].flatMap((daily) => routes.filter(({ path }) => path === daily))
      : routes.filter(({ screen }) => Object.values(screen.title).some(matches)).slice(0, MOST_SCREENS);
  return found.map(({ path, screen }) => ({
    group: "screens",
    to: path,
    icon: DAILY_ICONS.get(path) ?? <Application />,
    name: screen.title[language],
  }));
}

/** `text` is what `findings` answer. The group of what it names exactly comes first, with that at its top. */
export function useResults(screens: readonly Result[], findings: Findings | undefined, text: string): Result[] {
  const t = useFinderText();
  const named = useNamedCategories(text);
  if (!findings) return [...screens];
  const assets = findings.assets.map(
    (asset): Result => ({
      group: "assets",
      to: assetPath(asset.id),
      icon: <Box />,
      name: `${asset.assetCoding} ${asset.assetName}`,
      note: joined(asset.StaffName, asset.deptLabel, asset.depositSite, asset.serial),
      tag: <StatusTag status={asset.status} missingDate={null} />,
    }),
  );
  if (findings.assetCount > assets.length) {
    const name = t("allAssets", { total: formatCount(findings.assetCount) });
    assets.push({ group: "assets", to: listPath({ keyword: text }), icon: <ThList />, name });
  }
  const people = findings.people.map(
    ({ id, name, jobNumber, deptLabel, hasLeft }): Result => ({
      group: "people",
      to: personPath(id),
      icon: <Person />,
      name,
      note: joined(jobNumber, deptLabel, hasLeft && t("hasLeft")),
    }),
  );
  const departments = findings.departments.map(
    ({ id, path }): Result => ({ group: "departments", to: departmentPath(id), icon: <DiagramTree />, name: path }),
  );
  const places = findings.places.map(
    ({ id, path }): Result => ({ group: "places", to: placeAddress(id), icon: <MapMarker />, name: path }),
  );
  const categories = named.map(
    ({ id, name }): Result => ({ group: "categories", to: listPath({ assetClassify: id }), icon: <Tag />, name }),
  );
  const exact = exactTarget(findings, text);
  if (exact && findings.exact?.kind === "place") {
    return [{ group: "places", to: exact.to, icon: <MapMarker />, name: t("labelledPlace") }];
  }
  // A person's or a place's name also matches all of their assets, and must not be lost below those.
  const all = [...screens, ...people, ...departments, ...places, ...assets, ...categories];
  const first = all.find(({ to }) => to === exact?.to);
  const rank = (result: Result): number => Number(result === first) + Number(result.group === first?.group);
  return all.toSorted((a, b) => rank(b) - rank(a));
}
