import { Button, Menu, MenuItem, PopoverNext } from "@blueprintjs/core";
import { ChevronDown, SmallCross } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { useLanguage } from "../core/text.ts";
import type { ScreenRoute } from "./routes.ts";
import { useShellText } from "./text.ts";
import { addressOf, isPinned, type Visit } from "./visits.ts";

interface TagBarProps {
  current?: ScreenRoute;
  visits: readonly Visit[];
  onClose: (which: (visit: Visit) => boolean) => void;
}

const reveal = (tag: HTMLElement | null): void => tag?.scrollIntoView({ block: "nearest", inline: "nearest" });

export function TagBar({ current, visits, onClose }: TagBarProps): ReactElement {
  const t = useShellText();
  const language = useLanguage();
  const actions = (
    <Menu>
      <MenuItem text={t("closeOther")} onClick={() => onClose(({ route }) => route !== current)} />
      <MenuItem text={t("closeAll")} onClick={() => onClose(() => true)} />
    </Menu>
  );
  return (
    <>
      <nav className="tag-bar" aria-label={t("tags")}>
        {visits.map((visit) => {
          const title = visit.route.screen.title[language];
          const isCurrent = visit.route === current;
          return (
            <span key={visit.route.id} className="page-tag" ref={isCurrent ? reveal : undefined}>
              <Link to={addressOf(visit)} aria-current={isCurrent ? "page" : undefined}>
                {title}
              </Link>
              {!isPinned(visit) && (
                <Button
                  variant="minimal"
                  size="small"
                  icon={<SmallCross />}
                  aria-label={t("closeTag", { title })}
                  onClick={() => onClose(({ route }) => route === visit.route)}
                />
              )}
            </span>
          );
        })}
      </nav>
      <PopoverNext content={actions} placement="bottom-end">
        <Button variant="minimal" icon={<ChevronDown />} aria-label={t("tagActions")} title={t("tagActions")} />
      </PopoverNext>
    </>
  );
}
