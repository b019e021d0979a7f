import { z } from "zod";
import { stored } from "../core/stored.ts";

/** Who logged in, registered or reset a password here last. The login page starts with it. */
export const lastAccount = stored("lastAccount", z.string(), "");
