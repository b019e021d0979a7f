// A printer's set-up as the dialog holds it, and which of its fields apply to the chosen model.
import { type Finishing, findModel, finishingsOf, profileFor } from "../../../common/plugin/catalogue.ts";
import {
  type Connection,
  DEFAULT_PROFILE,
  MODEL_LANGUAGES,
  PRINTER_LANGUAGES,
  type Printer,
  type PrinterDraft,
  type PrinterLanguage,
  type PrinterProfile,
} from "../../../common/plugin/protocol.ts";
import type { Problems } from "../../ui/form.ts";
import { decimalNumber, wholeNumber } from "../numbers.ts";
import { modelName } from "./model-names.ts";
import type { PrinterText } from "./text.ts";

export const OTHER_MODEL = "other";
export const NIIMBOT_BAUD = 115_200;

const RANGES = {
  port: [wholeNumber, 1, 65535],
  baud: [wholeNumber, 1200, 921_600],
  headWidth: [decimalNumber, 10, 265],
  offsetX: [decimalNumber, -50, 50],
  offsetY: [decimalNumber, -50, 50],
  portion: [wholeNumber, 1, 1000],
  across: [wholeNumber, 1, 8],
  gutter: [decimalNumber, 0, 50],
} as const;
export type NumberKey = keyof typeof RANGES;

export const PLACE_NAMES = { tcp: "host", windows: "queue", cups: "queue", device: "path", serial: "path" } as const;
export type Kind = keyof typeof PLACE_NAMES;

type TextKey = "name" | "model" | "roll" | "kind" | "place" | "language" | "dpi" | "finishing" | "tidBytes";
export type Values = Record<NumberKey | TextKey, string> & Record<"readStatus" | "invert" | "rfid", boolean>;

export function numberIn(key: NumberKey, text: string): number | undefined {
  const [read, least, most] = RANGES[key];
  return read(text, least, most);
}

export function numberProblem(t: PrinterText, key: NumberKey, text: string): string | false {
  const [, from, to] = RANGES[key];
  return numberIn(key, text) === undefined && t("between", { from, to });
}

export const needsModel = (language: PrinterLanguage): boolean => MODEL_LANGUAGES.some((each) => each === language);

export function placeOf(connection: Connection): string {
  if ("host" in connection) return connection.host;
  if ("queue" in connection) return connection.queue;
  return "path" in connection ? connection.path : "";
}

/** A name or an IP address, with no port or scheme. Only IPv6 has colons, and then at least two. */
const isHost = (text: string): boolean => /^([\w.-]+|[\da-f.]*(:[\da-f.]*){2,})$/i.test(text);

/** A printer without a name is called by its model. */
function nameOf({ name, model }: Pick<Values, "name" | "model">): string {
  const known = findModel(model);
  return name.trim() || (known ? modelName(known) : "");
}

/** The name of a printer that is given none. A second one of a model is numbered, so that lists tell them apart. */
export function defaultName(model: string, taken: readonly string[]): string {
  const plain = nameOf({ name: "", model });
  let name = plain;
  for (let number = 2; taken.includes(name); number++) name = `${plain} (${number})`;
  return name;
}

export function valuesOf(printer: Printer | undefined): Values {
  const connection = printer?.connection ?? { kind: "tcp", host: "", port: 9100 };
  const profile = printer?.profile ?? DEFAULT_PROFILE;
  const general = needsModel(profile.language) ? DEFAULT_PROFILE : profile;
  return {
    name: printer?.name ?? "",
    model: profile.model ?? (printer?.configured ? OTHER_MODEL : ""),
    roll: profile.roll ?? "",
    kind: connection.kind,
    place: placeOf(connection),
    port: String("port" in connection ? connection.port : 9100),
    baud: String("baud" in connection ? connection.baud : 9600),
    language: general.language,
    dpi: String(general.dpi),
    headWidth: String(general.headWidthMm ?? ""),
    offsetX: String(profile.offsetXMm),
    offsetY: String(profile.offsetYMm),
    portion: String(profile.portion),
    across: String(profile.across),
    gutter: String(profile.gutterMm),
    finishing: profile.finishing,
    tidBytes: String(profile.tidBytes),
    readStatus: profile.readStatus,
    invert: profile.invert,
    rfid: profile.rfid,
  };
}

/** What the chosen model, or the language of another, can do. */
export interface Abilities {
  /** With the model's language, resolution and head. */
  readonly profile: PrinterProfile;
  readonly finishings: readonly Finishing[];
  readonly takesSeveralAcross: boolean;
  readonly mayWriteTags: boolean;
}

export function abilitiesOf(values: Values): Abilities {
  const model = findModel(values.model);
  if (model) {
    return {
      profile: { ...profileFor(model), roll: values.roll || null },
      finishings: model.finishings,
      takesSeveralAcross: !needsModel(model.language),
      mayWriteTags: model.rfid,
    };
  }
  const language = PRINTER_LANGUAGES.find((each) => each === values.language) ?? DEFAULT_PROFILE.language;
  const headWidthMm = numberIn("headWidth", values.headWidth) ?? null;
  return {
    profile: { ...DEFAULT_PROFILE, language, dpi: Number(values.dpi), headWidthMm },
    finishings: finishingsOf(language),
    takesSeveralAcross: true,
    mayWriteTags: language === "zpl",
  };
}

export function profileOf(values: Values): PrinterProfile {
  const { profile, finishings, takesSeveralAcross, mayWriteTags } = abilitiesOf(values);
  const rfid = mayWriteTags && values.rfid;
  const number = (key: NumberKey, otherwise: number): number => numberIn(key, values[key]) ?? otherwise;
  return {
    ...profile,
    offsetXMm: number("offsetX", 0),
    offsetYMm: number("offsetY", 0),
    portion: number("portion", profile.portion),
    across: takesSeveralAcross && !rfid ? number("across", 1) : 1,
    gutterMm: number("gutter", profile.gutterMm),
    finishing: finishings.find((each) => each === values.finishing) ?? profile.finishing,
    rfid,
    tidBytes: Number(values.tidBytes),
    // Tags are read back on the channel of the status, and a NIIMBOT prints only in a dialogue.
    readStatus: values.readStatus || rfid || profile.language === "niimbot",
    invert: values.invert && profile.language === "tspl",
  };
}

export function problemsOf(t: PrinterText, values: Values): Problems<Values> {
  const { takesSeveralAcross } = abilitiesOf(values);
  const { language, rfid, across } = profileOf(values);
  const outside = (key: NumberKey): string | false => numberProblem(t, key, values[key]);
  const place = values.place.trim();
  const isQueue = values.kind === "windows" || values.kind === "cups";
  return {
    model: values.model === "" && t("chooseModel"),
    name: values.model === OTHER_MODEL && nameOf(values) === "" && t("required"),
    kind: isQueue && (language === "niimbot" ? t("niimbotNeedsSerial") : rfid && t("rfidNeedsAnswers")),
    place: place ? values.kind === "tcp" && !isHost(place) && t("badHost") : t("required"),
    port: values.kind === "tcp" && outside("port"),
    baud: values.kind === "serial" && outside("baud"),
    headWidth: values.model === OTHER_MODEL && values.headWidth.trim() !== "" && outside("headWidth"),
    across: takesSeveralAcross && !rfid && outside("across"),
    gutter: across > 1 && outside("gutter"),
    offsetX: outside("offsetX"),
    offsetY: outside("offsetY"),
    portion: outside("portion"),
  };
}

export function draftOf(values: Values): PrinterDraft {
  const place = values.place.trim();
  const connections: Record<Kind, Connection> = {
    tcp: { kind: "tcp", host: place, port: numberIn("port", values.port) ?? 0 },
    windows: { kind: "windows", queue: place },
    cups: { kind: "cups", queue: place },
    device: { kind: "device", path: place },
    serial: { kind: "serial", path: place, baud: numberIn("baud", values.baud) ?? 0 },
  };
  return { name: nameOf(values), connection: connections[values.kind as Kind], profile: profileOf(values) };
}
