// The engine as a worker offers it to its page.
import { proxy, transfer } from "comlink";
import { type Backend, localBackend, type Session } from "./session.ts";

/** Dots and pixels move to the page instead of being copied. */
function transferring(session: Session): Session {
  return {
    ...session,
    async render(rows, firstIndex, keepDots) {
      const pages = await session.render(rows, firstIndex, keepDots);
      const rasters = pages.flatMap(({ bits, withoutMirror }) => (withoutMirror ? [bits, withoutMirror] : [bits]));
      return transfer(pages, keepDots ? rasters.map(({ buffer }) => buffer as ArrayBuffer) : []);
    },
    async draw(...request) {
      const drawing = await session.draw(...request);
      return transfer(drawing, drawing.picture ? [drawing.picture.rgba.buffer] : []);
    },
  };
}

export const workerBackend: Backend = {
  ...localBackend,
  session: async (host) => proxy(transferring(await localBackend.session(host))),
};
