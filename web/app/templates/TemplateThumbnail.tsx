import { wallTimeNow } from "../core/clock.ts";
import "./templates.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { listFonts } from "../../common/fonts/api.ts";
import type { Picture } from "../../common/labels/types.ts";
import { labelWorker } from "../../common/labels/worker-client.ts";
import type { Language } from "../../common/language.ts";
import { sampleRow } from "../../common/printing/bindings.ts";
import { describeFailure } from "../../common/printing/failures.ts";
import { hostOptions } from "../../common/printing/labels.ts";
import { readTemplate, type TemplateItem } from "../../common/templates/api.ts";
import { call } from "../core/api.ts";
import { useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { formatSize } from "../printing/numbers.ts";
import { LabelCanvas } from "../printing/preview/LabelCanvas.tsx";
import { serverLoaders } from "../printing/server-loaders.ts";
import { useTemplateText } from "./text.ts";

/** Twice the room that it has, to stay sharp on a dense screen. */
const MAX_WIDTH = 440;
const MAX_HEIGHT = 264;

async function draw(
  template: TemplateItem,
  language: Language,
  companyName: string,
): Promise<{ picture?: Picture; size: string }> {
  const { templateID, templateVersion } = template;
  const [{ templateContent }, fonts] = await Promise.all([
    call(readTemplate, { templateID, templateVersion }),
    template.isGeneral ? [] : call(listFonts, {}),
  ]);
  const host = hostOptions(fonts, serverLoaders);
  const label = await labelWorker().openLabel(templateContent, host);
  label.close();
  const { document } = label;
  const row = label.rows[0] ?? sampleRow(label.columns, template.language ?? language, companyName);
  const pixelsPerMm = Math.min(MAX_WIDTH / document.labelWidth, MAX_HEIGHT / document.labelHeight);
  const designer = await labelWorker().openDesigner(host);
  const { picture } = await designer
    .draw(document, { row, now: wallTimeNow(), pixelsPerMm, highlight: false })
    .finally(() => designer.close());
  return { picture, size: formatSize({ widthMm: document.labelWidth, heightMm: document.labelHeight }) };
}

/** The template with sample values, drawn by the engine once it scrolls into view. */
export function TemplateThumbnail({ template }: { template: TemplateItem }): ReactElement {
  const t = useTemplateText();
  const language = useLanguage();
  const { CompanyName } = useSession();
  const frame = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setSeen(true),
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const { data, error } = useQuery({
    queryKey: ["thumbnail", template.templateID, template.templateVersion, language],
    queryFn: () => draw(template, language, CompanyName),
    enabled: seen,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <div ref={frame} className="template-thumbnail">
      <div className="template-picture">
        {data?.picture && (
          <LabelCanvas
            picture={data.picture}
            name={t("thumbnail", { name: template.templateName })}
            style={{ width: data.picture.width / 2 }}
          />
        )}
        {error && t("broken", { reason: describeFailure(error, language) })}
      </div>
      <span className="muted">{data?.size}</span>
    </div>
  );
}
