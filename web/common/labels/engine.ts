import { openDesignerOn } from "./designer.ts";
import { openLabelOn } from "./label.ts";
import type { Backend } from "./session.ts";
import { namedAfterFile, templateText } from "./template-file.ts";
import type { LabelEngine } from "./types.ts";

/** The public functions, on an engine in this thread or in a worker. */
export function engineOn(backend: Backend): LabelEngine {
  const parseLabel: LabelEngine["parseLabel"] = async (file, { fileName } = {}) => {
    const document = await backend.read(await templateText(file));
    return fileName === undefined ? document : namedAfterFile(document, fileName);
  };
  return {
    parseLabel,
    async openLabel(template, options = {}) {
      const isFile = typeof template === "string" || ArrayBuffer.isView(template);
      return openLabelOn(backend, isFile ? await parseLabel(template) : template, options);
    },
    openDesigner: (options = {}) => openDesignerOn(backend, options),
    saveLabel(document, format = "wdfx") {
      // The vendor's readers refuse a template without an id.
      const templateId = document.templateId || "00000000-0000-0000-0000-000000000000";
      return backend.write({ ...document, templateId }, format === "json");
    },
    labelDefaults: () => backend.defaults(),
    inspectFont: (data) => backend.inspectFont(data),
  };
}
