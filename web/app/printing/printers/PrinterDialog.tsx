import { Checkbox, HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import {
  type Connection,
  DEFAULT_PROFILE,
  PRINTER_LANGUAGES,
  type Printer,
  type PrinterDraft,
} from "../../../common/plugin/protocol.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { decimalNumber, resolutionOptions, wholeNumber } from "../numbers.ts";
import { askPlugin, refreshPlugin } from "../plugin/connection.ts";
import { currentPrinter } from "../remembered.ts";
import { LANGUAGE_NAMES, usePrinterText } from "./text.ts";

const RANGES = {
  port: [wholeNumber, 1, 65535],
  baud: [wholeNumber, 1200, 921_600],
  headWidth: [decimalNumber, 10, 265],
  offsetX: [decimalNumber, -50, 50],
  offsetY: [decimalNumber, -50, 50],
  portion: [wholeNumber, 1, 1000],
} as const;
type NumberKey = keyof typeof RANGES;
const PLACE_NAMES = { tcp: "host", windows: "queue", cups: "queue", device: "path", serial: "path" } as const;
type Kind = keyof typeof PLACE_NAMES;

type Values = Record<NumberKey | "name" | "kind" | "place" | "language" | "dpi", string> & {
  readStatus: boolean;
  invert: boolean;
};

export function placeOf(connection: Connection): string {
  if (connection.kind === "file" || connection.kind === "vendor") return "";
  return connection.kind === "tcp" ? connection.host : "queue" in connection ? connection.queue : connection.path;
}

/** A name or an IP address, with no port or scheme. Only IPv6 has colons, and then at least two. */
const isHost = (text: string): boolean => /^([\w.-]+|[\da-f.]*(:[\da-f.]*){2,})$/i.test(text);

function valuesOf(printer: Printer | undefined): Values {
  const connection = printer?.connection ?? { kind: "tcp", host: "", port: 9100 };
  const { language, dpi, headWidthMm, offsetXMm, offsetYMm, portion, readStatus, invert } =
    printer?.profile ?? DEFAULT_PROFILE;
  return {
    name: printer?.name ?? "",
    kind: connection.kind,
    place: placeOf(connection),
    port: String("port" in connection ? connection.port : 9100),
    baud: String("baud" in connection ? connection.baud : 9600),
    language,
    dpi: String(dpi),
    headWidth: String(headWidthMm ?? ""),
    offsetX: String(offsetXMm),
    offsetY: String(offsetYMm),
    portion: String(portion),
    readStatus,
    invert,
  };
}

function numberIn(values: Values, key: NumberKey): number | undefined {
  const [read, least, most] = RANGES[key];
  return read(values[key], least, most);
}

function draftOf(values: Values): PrinterDraft {
  const place = values.place.trim();
  const number = (key: NumberKey): number => numberIn(values, key) ?? 0;
  const connections: Record<Kind, Connection> = {
    tcp: { kind: "tcp", host: place, port: number("port") },
    windows: { kind: "windows", queue: place },
    cups: { kind: "cups", queue: place },
    device: { kind: "device", path: place },
    serial: { kind: "serial", path: place, baud: number("baud") },
  };
  return {
    name: values.name.trim(),
    connection: connections[values.kind as Kind],
    profile: {
      language: PRINTER_LANGUAGES.find((each) => each === values.language) ?? DEFAULT_PROFILE.language,
      dpi: Number(values.dpi),
      headWidthMm: numberIn(values, "headWidth") ?? null,
      offsetXMm: number("offsetX"),
      offsetYMm: number("offsetY"),
      portion: number("portion"),
      readStatus: values.readStatus,
      invert: values.invert && values.language === "tspl",
    },
  };
}

interface PrinterDialogProps {
  /** Undefined adds one. */
  printer: Printer | undefined;
  /** The plugin's. */
  platform: string;
  onClose: () => void;
}

export function PrinterDialog({ printer, platform, onClose }: PrinterDialogProps): ReactElement {
  const t = usePrinterText();
  const form = useForm(valuesOf(printer), (values) => {
    const outside = (key: NumberKey): string | false =>
      numberIn(values, key) === undefined && t("between", { from: RANGES[key][1], to: RANGES[key][2] });
    return {
      name: !values.name.trim() && t("required"),
      place: values.place.trim()
        ? values.kind === "tcp" && !isHost(values.place.trim()) && t("badHost")
        : t("required"),
      port: values.kind === "tcp" && outside("port"),
      baud: values.kind === "serial" && outside("baud"),
      headWidth: values.headWidth.trim() !== "" && outside("headWidth"),
      offsetX: outside("offsetX"),
      offsetY: outside("offsetY"),
      portion: outside("portion"),
    };
  });
  const { values, errors } = form;
  const kind = values.kind as Kind;
  const kinds: Kind[] = platform.startsWith("windows")
    ? ["tcp", "windows", "serial"]
    : ["tcp", "cups", "device", "serial"];
  const numberField = (key: NumberKey, placeholder?: string): ReactElement => (
    <Field label={t(key)} help={key === "portion" && t("portionHelp")} error={errors[key]}>
      <InputGroup inputMode="decimal" placeholder={placeholder} {...form.bind(key)} />
    </Field>
  );
  async function save(): Promise<void> {
    const { id } = await askPlugin((client) => client.savePrinter({ id: printer?.id, ...draftOf(values) }));
    if (!printer?.configured) currentPrinter.set(`plugin:${id}`);
    await refreshPlugin();
  }
  return (
    <FormDialog title={t(printer ? "edit" : "add")} width={660} check={form.check} onSubmit={save} onClose={onClose}>
      <div className="field-pair">
        <Field label={t("name")} required error={errors.name}>
          <InputGroup autoFocus maxLength={100} {...form.bind("name")} />
        </Field>
        <Field label={t("connection")}>
          <HTMLSelect fill {...form.bind("kind")} options={kinds.map((value) => ({ value, label: t(value) }))} />
        </Field>
        <Field label={t(PLACE_NAMES[kind])} required error={errors.place}>
          <InputGroup {...form.bind("place")} />
        </Field>
        <div>{kind === "tcp" ? numberField("port") : kind === "serial" && numberField("baud")}</div>
        <Field label={t("language")} help={t("languageHelp")}>
          <HTMLSelect
            fill
            {...form.bind("language")}
            options={PRINTER_LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
          />
        </Field>
        <Field label={t("resolution")}>
          <HTMLSelect fill {...form.bind("dpi")} options={resolutionOptions(Number(values.dpi))} />
        </Field>
      </div>
      <div className="field-four">
        {numberField("headWidth", t("noLimit"))}
        {numberField("offsetX")}
        {numberField("offsetY")}
        {numberField("portion")}
      </div>
      <Checkbox
        label={t("readStatus")}
        checked={values.readStatus}
        onChange={() => form.set({ readStatus: !values.readStatus })}
      />
      {values.language === "tspl" && (
        <Checkbox label={t("invert")} checked={values.invert} onChange={() => form.set({ invert: !values.invert })} />
      )}
    </FormDialog>
  );
}
