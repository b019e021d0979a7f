// Feeds the editor what comes from outside it: fonts, the company's assets and choices of sources, and the document's own rows.
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { readAttributes } from "../../../common/assets/model.ts";
import { listAssets } from "../../../common/assets/query.ts";
import { listFonts } from "../../../common/fonts/api.ts";
import { readEmbeddedData } from "../../../common/labels/index.ts";
import { listChoices } from "../../../common/printing/choices.ts";
import { hostOptions } from "../../../common/printing/labels.ts";
import { useLookup } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { readChoices } from "../../printing/field-choices.ts";
import { serverLoaders } from "../../printing/server-loaders.ts";
import { designOf, templateIdOf, useEditor, useEditorState } from "./editor.ts";

/** The newest assets stand for the register. The print page checks every asset that is printed. */
const PREVIEW_ASSETS = 500;

export function useSources(): void {
  const editor = useEditor();
  const language = useLanguage();
  useEffect(() => {
    if (language !== editor.state.context.language) editor.set({ context: { ...editor.state.context, language } });
  }, [editor, language]);

  const { data: fonts, isPending } = useLookup(listFonts, {}, { keep: true });
  useEffect(() => {
    if (!isPending) editor.set({ host: hostOptions(fonts ?? [], serverLoaders) });
  }, [editor, fonts, isPending]);

  const assets = useLookup(listAssets, { length: PREVIEW_ASSETS }, { keep: true, staleTime: 60_000 }).data;
  useEffect(() => {
    if (!assets) return;
    const names = assets.assets.flatMap(({ attributeValues }) => Object.keys(readAttributes(attributeValues)));
    editor.set({
      assets: { list: assets.assets, total: assets.filterAssetCount },
      parameterNames: [...new Set(names)],
    });
  }, [editor, assets]);

  const templateId = useEditorState(templateIdOf);
  const { data: choices } = useQuery({
    queryKey: [listChoices.path, templateId],
    queryFn: () => (templateId ? readChoices(templateId) : []),
    gcTime: 0,
  });
  useEffect(() => editor.set({ choices: choices ?? [] }), [editor, choices]);

  const dataFile = useEditorState((state) => designOf(state).dataFile);
  const dataSheet = useEditorState((state) => designOf(state).dataSheet);
  useEffect(() => {
    let wanted = true;
    void readEmbeddedData({ dataFile, dataSheet }).then((sheet) => {
      if (wanted) editor.set({ sheet, ...(sheet.error && { page: 0 }) });
    });
    return () => {
      wanted = false;
    };
  }, [editor, dataFile, dataSheet]);
}
