import { findChromium } from "../../scripts/lib/test-tools.mjs";

/** A plain-http name that is not localhost, as in an office: the browser gives it no secure context. */
export const OFFICE_HOST = "tagstock.test";

export const LAUNCH_OPTIONS = {
  executablePath: findChromium(),
  args: [
    `--host-resolver-rules=MAP ${OFFICE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
    "--no-proxy-server",
    "--disable-gpu",
  ],
};
