import { z } from "zod";
import { endpoint, fileOutput } from "../api/endpoint.ts";

export const DRIVER_PLATFORMS = [
  "windows-amd64",
  "windows-arm64",
  "linux-amd64",
  "linux-arm64",
  "macos-amd64",
  "macos-arm64",
] as const;
export type DriverPlatform = (typeof DRIVER_PLATFORMS)[number];

const driver = z.object({
  platform: z.enum(DRIVER_PLATFORMS),
  name: z.string(),
  fileName: z.string(),
  /** A path on this server, which needs no login. */
  url: z.string(),
  bytes: z.number(),
  sha256: z.string(),
});
export type Driver = z.output<typeof driver>;

export const listDrivers = endpoint({
  method: "POST",
  path: "/api/driver",
  summary: "The builds of the print plugin that this server offers. One plugin serves every printer",
  access: "public",
  readOnly: true,
  input: z.object({
    /** Such as `windows` or `linux-arm64`; all of them if absent. */
    platform: z.string().max(100).optional(),
    language: z.string().max(100).optional(),
    deviceName: z.string().max(200).optional(),
  }),
  output: z.array(driver),
});

export const driverFile = endpoint({
  method: "GET",
  path: "/api/driver/download",
  summary: "The print plugin for one platform",
  access: "public",
  input: z.object({ platform: z.enum(DRIVER_PLATFORMS) }),
  output: fileOutput,
});
