import { engineOptions, hostOf } from "./host.ts";
import type { Backend } from "./session.ts";
import type { Designer, HostOptions, LabelElement } from "./types.ts";

/** An embedded picture longer than this is sent once and then named, so that a drag does not copy it each frame. */
const LONG = 2000;
/** No host's name starts with this private character. The engine keeps it out of warnings. */
const PREFIX = "\ue000";
const KEPT_PICTURES = 32;

export async function openDesignerOn(backend: Backend, hostOptions: HostOptions): Promise<Designer> {
  const host = hostOf(hostOptions);
  /** In order of last use. */
  const names = new Map<string, string>();
  let count = 0;
  let drawing = 0;
  const session = await backend.session({
    font: host.font,
    picture: async (name) => [...names].find((entry) => entry[1] === name)?.[0] ?? host.picture(name),
  });

  return {
    async draw(document, options = {}) {
      let used = 0;
      const shorten = (content: string): string => {
        if (content.length <= LONG) return content;
        const name = names.get(content) ?? `${PREFIX}${++count}`;
        names.delete(content);
        names.set(content, name);
        used++;
        return name;
      };
      const lighten = (element: LabelElement): LabelElement => {
        if (element.kind === "table") return { ...element, cells: element.cells.map(lighten) };
        const isPicture = element.kind === "image" || element.kind === "logo";
        return isPicture ? { ...element, content: shorten(element.content) } : element;
      };
      const light = {
        ...document,
        dataFile: "",
        background: shorten(document.background),
        border: shorten(document.border),
        elements: document.elements.map(lighten),
      };
      if (drawing === 0)
        for (const content of names.keys()) if (names.size > used + KEPT_PICTURES) names.delete(content);
      const view = {
        kind: options.view ?? "color",
        index: options.index ?? 0,
        pixelsPerMm: options.pixelsPerMm ?? null,
        highlight: options.highlight ?? true,
        placeholder: options.placeholder ?? "",
        only: options.only ? [...options.only] : null,
        hidden: [...(options.hidden ?? [])],
      };
      drawing++;
      try {
        return await session.draw(
          light,
          engineOptions({ ...options, ...hostOptions }),
          view,
          options.row,
          options.columnOrder,
        );
      } finally {
        drawing--;
      }
    },
    close: () => void session.close().catch(() => {}),
  };
}
