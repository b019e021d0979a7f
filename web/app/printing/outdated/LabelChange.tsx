import "./outdated.css";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { pageToPicture } from "../../../common/labels/pages.ts";
import { fieldRead, sourceName } from "../../../common/printing/bindings.ts";
import type { LastLabel, ShownValue } from "../../../common/printing/outdated.ts";
import { redraw, SIDES } from "../../../common/printing/redraw.ts";
import { useSession } from "../../core/session.ts";
import { useLanguage } from "../../core/text.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { LabelCanvas } from "../preview/LabelCanvas.tsx";
import { serverLoaders } from "../server-loaders.ts";
import { sharedPrintThread } from "../threads.ts";
import { useOutdatedText } from "./text.ts";

function Difference({ value: { source, printed, current, isHidden } }: { value: ShownValue }): ReactNode {
  const t = useOutdatedText();
  if (isHidden) return t("hidden");
  if (fieldRead(source) === "picture") return t("newPicture");
  if (printed === current) return t("newCurrency");
  return (
    <>
      <del>{printed || t("blank")}</del> → <ins>{current || t("blank")}</ins>
    </>
  );
}

/** The old label beside the new one, and in words what differs. */
export function LabelChange({ label }: { label: LastLabel }): ReactElement {
  const t = useOutdatedText();
  const language = useLanguage();
  const { currency } = useSession().settings;
  const pictures = useQuery({
    queryKey: ["label change", label, currency],
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
    async queryFn() {
      const { printed, current } = await redraw(sharedPrintThread().engine, label, currency, serverLoaders);
      return { printed: pageToPicture(printed), current: pageToPicture(current) };
    },
  });
  const changed = label.values.filter(({ hasChanged }) => hasChanged);
  return (
    <div className="label-change">
      <div className="label-pair">
        <Loaded query={pictures}>
          {(drawn) =>
            SIDES.map((side) => (
              <figure key={side}>
                <figcaption className="muted">{t(side)}</figcaption>
                <LabelCanvas picture={drawn[side]} name={t(side)} />
              </figure>
            ))
          }
        </Loaded>
      </div>
      <ul>
        {changed.map((value) => (
          <li key={value.source}>
            <strong>{sourceName(value.source, language)}</strong> <Difference value={value} />
          </li>
        ))}
        <li className="muted small">{t("template", { name: label.templateName })}</li>
      </ul>
    </div>
  );
}
