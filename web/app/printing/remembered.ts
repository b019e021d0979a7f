// The choices that this browser keeps from one print to the next.
import { z } from "zod";
import { stored } from "../core/stored.ts";

/** A templateID; blank for the default. */
export const currentTemplate = stored("template", z.string(), "");
/** The `value` of a `PrinterChoice`. */
export const currentPrinter = stored("printer", z.string(), "");
