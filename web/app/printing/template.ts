// The template in use, with all that is needed to draw it.
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type FontRef, listFonts } from "../../common/fonts/api.ts";
import { describeError } from "../../common/labels/errors.ts";
import { type FieldChoice, type TemplateColumns, templateColumns } from "../../common/printing/choices.ts";
import { hostOptions } from "../../common/printing/labels.ts";
import { readTemplate, type TemplateItem } from "../../common/templates/api.ts";
import { call } from "../core/api.ts";
import { language } from "../core/text.ts";
import { readChoices } from "./field-choices.ts";
import { serverLoaders } from "./server-loaders.ts";
import { sharedPrintThread } from "./threads.ts";

export interface LoadedTemplate extends TemplateColumns {
  readonly item: TemplateItem;
  readonly content: string;
  readonly fonts: FontRef[];
  /** As they were when it was loaded. */
  readonly choices: FieldChoice[];
  /** As it is printed. */
  readonly size: { readonly widthMm: number; readonly heightMm: number };
  readonly ownRows: number;
  readonly hasSerial: boolean;
}

async function load(item: TemplateItem): Promise<LoadedTemplate> {
  const { templateID, templateVersion } = item;
  const [{ templateContent }, fonts, choices] = await Promise.all([
    call(readTemplate, { templateID, templateVersion }),
    call(listFonts, {}),
    readChoices(templateID),
  ]);
  const label = await sharedPrintThread()
    .engine.openLabel(templateContent, hostOptions(fonts, serverLoaders))
    .catch((cause: unknown) => {
      throw new Error(describeError(cause, language.get()), { cause });
    });
  // One page is drawn and dropped, so that its fonts arrive while the server is still freezing the rows.
  label.renderPage().then(label.close, label.close);
  return {
    item,
    content: templateContent,
    fonts,
    choices,
    ...templateColumns(label),
    size: { widthMm: label.widthMm, heightMm: label.heightMm },
    ownRows: label.rows.length,
    hasSerial: typeof label.serialLimit === "number",
  };
}

export function useTemplate(item: TemplateItem | undefined): UseQueryResult<LoadedTemplate> {
  return useQuery({
    queryKey: ["loaded template", item?.templateID, item?.templateVersion],
    queryFn: () => load(item as TemplateItem),
    enabled: item !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
}
