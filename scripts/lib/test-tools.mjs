// The outside programs that tests and benchmarks drive.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cacheDir } from "./paths.mjs";
import { attempt, capture, putOnPath, run, SetupError, say, which } from "./shell.mjs";

/** @typedef {Record<string, () => unknown>} Tools Debian package name to a check that it is there. */

/** Debian keeps PostgreSQL's server programs off PATH. */
function findPostgres() {
  const versions = "/usr/lib/postgresql";
  const newest = existsSync(versions) ? readdirSync(versions).sort((a, b) => Number(b) - Number(a))[0] : undefined;
  if (newest && existsSync(join(versions, newest, "bin/initdb"))) putOnPath(join(versions, newest, "bin"));
  return which("initdb");
}

export function findChromium() {
  return process.env.TAGSTOCK_CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].map(which).find(Boolean);
}

/** Chromium without a window of its own, in which the browser tests take less time. */
export function findHeadlessShell() {
  return process.env.TAGSTOCK_CHROMIUM ?? which("chromium-headless-shell");
}

/** @type {Tools} */
export const TEST_TOOLS = {
  chromium: findChromium,
  "fonts-noto-cjk": () => process.platform !== "linux" || existsSync("/usr/share/fonts/opentype/noto"),
  postgresql: findPostgres,
  "libnss3-tools": () => which("certutil"),
  procps: () => which("ps"),
  zint: () => which("zint"),
  "zbar-tools": () => which("zbarimg"),
  "dmtx-utils": () => which("dmtxread"),
  "poppler-utils": () => which("pdfimages"),
  socat: () => process.platform !== "linux" || which("socat"),
  cups: () => process.platform !== "linux" || existsSync("/usr/lib/cups/backend/socket"),
  "python3-pip": () => which("pip3"),
  "libreoffice-calc-nogui": () => which("soffice"),
};

/** @param {string[]} args @returns {boolean} */
function apt(args) {
  const command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
  return process.getuid?.() === 0 ? attempt("env", command) : attempt("sudo", command);
}

/** Installs it where apt has it. Elsewhere the tests use the whole Chromium. */
export function installHeadlessShell() {
  if (findHeadlessShell() || !which("apt-get")) return;
  say("installing chromium-headless-shell");
  apt(["update"]);
  apt(["install", "-y", "--no-install-recommends", "chromium-headless-shell"]);
}

/** Installs the missing ones where there is apt, and otherwise names them. @param {Tools} tools */
export function ensureTools(tools) {
  const missing = () => Object.keys(tools).filter((name) => !tools[name]?.());
  if (missing().length > 0 && which("apt-get")) {
    say(`installing ${missing().join(", ")}`);
    apt(["update"]);
    apt(["install", "-y", "--no-install-recommends", ...missing()]);
  }
  if (missing().join() === "chromium" && attempt("npx", ["playwright", "install", "chromium"])) return;
  if (missing().length > 0) {
    throw new SetupError(`Install these (by their Debian names), then run this again: ${missing().join(", ")}.`);
  }
}

/** What slapd needs besides the LDAP library, which PostgreSQL brings. @type {Tools} */
const SLAPD_LIBRARIES = Object.fromEntries(
  ["libltdl7", "libwrap0"].map((name) => [
    name,
    () => capture("dpkg-query", ["--status", name])?.includes("ok installed"),
  ]),
);

/**
 * OpenLDAP's server. Its package is only unpacked: installed, it would ask for a password and start a system service.
 * @returns {string} the folder that stands for the package's root
 */
export function ensureSlapd() {
  const folder = join(cacheDir, "slapd");
  if (!which("apt-get"))
    throw new SetupError("The tests of LDAP need Debian's package slapd, and so a system with apt.");
  ensureTools(SLAPD_LIBRARIES);
  if (existsSync(folder)) return folder;
  say("unpacking slapd");
  mkdirSync(cacheDir, { recursive: true });
  const cwd = mkdtempSync(`${folder}-`);
  const download = ["-qq", "download", "slapd"];
  if (!attempt("apt-get", download, { cwd })) {
    apt(["update"]);
    run("apt-get", download, { cwd });
  }
  run("dpkg", ["--extract", readdirSync(cwd)[0] ?? "", "root"], { cwd });
  renameSync(join(cwd, "root"), folder);
  rmSync(cwd, { recursive: true });
  return folder;
}
