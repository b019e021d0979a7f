// The tables of what people did: events' slips, and closes.
import type { BookStatus } from "../../../common/books/closing.ts";
import { BOOK_EVENT_NAMES, type BookSlip } from "../../../common/books/events.ts";
import { formatMoment } from "../../core/format.ts";
import { monthEndPath, slipPath } from "../paths.ts";
import { type Column, type Table, tableOf } from "../table.ts";
import type { Wording } from "./wording.ts";

export function slipTable(slips: readonly BookSlip[], { t, words, language }: Wording): Table {
  const eventOf = ({ kind, takenBack }: BookSlip): string =>
    BOOK_EVENT_NAMES[kind][language] + (takenBack ? ` · ${words("takenBack")}` : "");
  const columns: Column<BookSlip>[] = [
    { header: words("number"), type: "text", value: (slip) => slip.number, link: (slip) => slipPath(slip.id) },
    { header: words("date"), type: "date", value: (slip) => slip.date },
    { header: words("event"), type: "text", value: eventOf },
    { header: words("code"), type: "text", value: (slip) => slip.code },
    { header: words("name"), type: "text", value: (slip) => slip.name },
    { header: words("amount"), type: "money", value: (slip) => slip.amount ?? slip.part?.cost },
    { header: words("reason"), type: "text", value: (slip) => slip.reason },
    { header: words("userName"), type: "text", value: (slip) => slip.userName },
  ];
  return tableOf(t("slips"), columns, slips);
}

export function closeTable(closes: BookStatus["closes"], { t, words }: Wording): Table {
  const columns: Column<BookStatus["closes"][number]>[] = [
    { header: words("month"), type: "text", value: ({ month }) => month, link: ({ month }) => monthEndPath(month) },
    { header: t("closedBy"), type: "text", value: ({ userName }) => userName },
    { header: t("closedAt"), type: "text", value: ({ time }) => formatMoment(time) },
    { header: t("reopenedBy"), type: "text", value: ({ reopened }) => reopened?.userName },
    { header: t("reopenedAt"), type: "text", value: ({ reopened }) => reopened && formatMoment(reopened.time) },
    { header: words("reason"), type: "text", value: ({ reopened }) => reopened?.reason },
  ];
  return tableOf(t("closes"), columns, closes);
}
