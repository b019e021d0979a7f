import { engineOptions, hostOf } from "./host.ts";
import type { Backend } from "./session.ts";
import type { Designer, HostOptions, LabelElement } from "./types.ts";

/** An embedded picture longer than this is sent once and then named, so that a drag does not copy it each frame. */
const MAX_INLINE_PICTURE = 2000;
/** No host's name starts with this private character. The engine keeps it out of warnings. */
const EMBEDDED_NAME_PREFIX = "\ue000";
const KEPT_PICTURES = 32;

export async function openDesignerOn(backend: Backend, hostOptions: HostOptions): Promise<Designer> {
  const host = hostOf(hostOptions);
  /** The name of each long picture, by its content, in order of last use. */
  const names = new Map<string, string>();
  let count = 0;
  let drawsUnderWay = 0;
  const session = await backend.session({
    font: host.font,
    picture: async (name) => [...names].find((entry) => entry[1] === name)?.[0] ?? host.picture(name),
  });

  return {
    async draw(document, options = {}) {
      let used = 0;
      const nameIfLong = (content: string): string => {
        if (content.length <= MAX_INLINE_PICTURE) return content;
        const name = names.get(content) ?? `${EMBEDDED_NAME_PREFIX}${++count}`;
        names.delete(content);
        names.set(content, name);
        used++;
        return name;
      };
      const withNamedPictures = (element: LabelElement): LabelElement => {
        if (element.kind === "table") return { ...element, cells: element.cells.map(withNamedPictures) };
        const isPicture = element.kind === "image" || element.kind === "logo";
        return isPicture ? { ...element, content: nameIfLong(element.content) } : element;
      };
      const toDraw = {
        ...document,
        dataFile: "",
        background: nameIfLong(document.background),
        border: nameIfLong(document.border),
        elements: document.elements.map(withNamedPictures),
      };
      // A draw that is under way may still ask for its pictures by name.
      if (drawsUnderWay === 0) {
        for (const content of names.keys()) {
          if (names.size > used + KEPT_PICTURES) names.delete(content);
        }
      }
      const view = {
        kind: options.view ?? "color",
        index: options.index ?? 0,
        pixelsPerMm: options.pixelsPerMm ?? null,
        highlight: options.highlight ?? true,
        placeholder: options.placeholder ?? "",
        only: options.only ? [...options.only] : null,
        hidden: [...(options.hidden ?? [])],
      };
      drawsUnderWay++;
      try {
        return await session.draw(
          toDraw,
          engineOptions({ ...options, ...hostOptions }),
          view,
          options.row,
          options.columnOrder,
        );
      } finally {
        drawsUnderWay--;
      }
    },
    close: () => void session.close().catch(() => {}),
  };
}
