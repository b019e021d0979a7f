import { DirectClient } from "../../web/common/direct/client.ts";
import { findModel, profileFor } from "../../web/common/plugin/catalogue.ts";
import { feedJob } from "../../web/common/plugin/index.ts";
import { linkTo } from "../support/browser-devices.ts";
import { smallLabel } from "./clerk.ts";

/** A tab that drives a NIIMBOT itself. Once it is closed, nothing of it reaches the printer or the journal. */
export function openTab(printer, journal) {
  const closer = new AbortController();
  const whileOpen =
    (work) =>
    (...input) =>
      closer.signal.aborted ? new Promise(() => {}) : work(...input);
  const devices = {
    printers: async () => [
      { id: "desk", name: "Desk", profile: { ...profileFor(findModel(printer.model)), roll: null } },
    ],
    connect: whileOpen(async (_, receive) => {
      const link = await linkTo(printer, receive);
      if (closer.signal.aborted) await link.close();
      closer.signal.addEventListener("abort", link.close);
      return { write: whileOpen(link.write), close: link.close };
    }),
  };
  const guarded = Object.fromEntries(Object.entries(journal).map(([name, call]) => [name, whileOpen(call)]));
  const client = new DirectClient({ devices, journal: guarded, packetGapMs: 0 });
  function feed(request, looks, label = smallLabel) {
    const source = (index) => looks.slice(index).map((look) => label(look));
    return feedJob(client, request, source, { signal: closer.signal });
  }
  return { client, feed, close: () => closer.abort() };
}
