// Print jobs through the API alone.
import { randomUUID } from "node:crypto";
import { createJob, readBatchColumns } from "../../web/common/printing/api.ts";
import { fromColumns } from "../../web/common/printing/columns.ts";
import { GENERAL } from "../../web/server/features/templates/store.ts";

export const [STANDARD] = GENERAL;
export const TO_FILE = { via: "plugin", printerId: "file", printerName: "PDF" };

/** A .wdfx of 50 × 30 mm. */
export const wdfx = (elements, properties = "") =>
  `<LPAPI><labelWidth>50</labelWidth><labelHeight>30</labelHeight>${properties}<Page>${elements}</Page></LPAPI>`;

/** An element bound to a column, 10 mm high. */
export const bound = (tag, column, y, more = "") =>
  `<${tag}><x>3</x><y>${y}</y><width>44</width><height>10</height><contentType>2</contentType>` +
  `<dataColumnName>${column}</dataColumnName>${more}</${tag}>`;

/** The input of `createJob`: one label of each asset. */
export function jobRequest(batch, { template = STANDARD, bindings = {}, ...more } = {}) {
  return {
    key: randomUUID(),
    batchId: batch?.id ?? null,
    templateID: template.templateID,
    templateVersion: template.templateVersion,
    rendering: { dpi: 203, now: "2026-03-01T09:30:00", language: "zh", bindings, fonts: [] },
    settings: { widthMm: 50, heightMm: 30, dpi: 203 },
    runs: [[batch?.count, 1]],
    destination: TO_FILE,
    ...more,
  };
}

export const startJob = (user, batch, more) => user.call(createJob, jobRequest(batch, more));

export const suppliesOf = (user) => ({
  part: async (id, part) => (await user.call(readBatchColumns, { id, part })).parts.flatMap(fromColumns),
  picture: async () => undefined,
});
