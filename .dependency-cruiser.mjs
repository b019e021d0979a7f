// Which folder may import which. Each list runs from the bottom up, and a folder imports only those before it, so
// there is no cycle between folders. A new folder must be given its place here.

const PLATFORM = [
  "paths.ts",
  "settings",
  "db",
  "scope",
  "writes",
  "work",
  "messages",
  "http",
  "files",
  "https",
  "backup",
];

const PEOPLE = ["activity", "accounts", "tokens", "messages", "organization", "roles", "sub-users"];
const REGISTER = ["attachments", "assets", "views", "classifications", "transactions", "places"];
const WORK = [
  "site",
  "shop",
  "drivers",
  "fonts",
  "templates",
  "printing",
  "inventory",
  "books",
  "import",
  "export",
  "due",
  "my",
  "requests",
  "people",
  "sign-in",
  "dashboard",
  "demo",
  "backups",
];

const COMMON_BASE = [
  "language.ts",
  "limits.ts",
  "batches.ts",
  "collections.ts",
  "calendar.ts",
  "clock.ts",
  "machine-time-zone.ts",
  "fold.ts",
  "text",
  "money.ts",
  "currency.ts",
  "decode-text.ts",
  "api",
  "files",
  "spreadsheet",
];
const COMMON_LABELS = ["plugin", "labels", "browser-jobs", "vendor-plugin", "direct"];
const COMMON_PEOPLE = ["activity", "company", "accounts", "tokens", "messages", "organization", "roles", "sub-users"];

// Other features show the buttons of `import` and `export`.
const APP_BASE = ["public", "core", "ui", "export", "import"];
const APP_PEOPLE = [
  "backups",
  "activity",
  "messages",
  "accounts",
  "organization",
  "roles",
  "sub-users",
  "sign-in",
  "user-center",
];
// A place's page offers its label, so it lies above printing. Its link and its picker are in `assets`.
const APP_REGISTER = REGISTER.filter((name) => name !== "places");
const APP_WORK = ["shop", "fonts", "printing", "templates", "designer", "inventory", "books", "people", "my"];
const APP_TOP = ["requests", "places", "purchase", "due", "register", "dashboard", "api-docs", "shell"];

/** @param {string} parent @param {string[]} names */
const anyOf = (parent, names) => `^${parent}/(${names.join("|")})(/|$)`;

/** @param {string} parent @param {string[]} order */
function pointDown(parent, order) {
  const downward = order.map((name, index) => ({
    name: "no-upward-import",
    severity: "error",
    from: { path: anyOf(parent, [name]) },
    to: { path: `^${parent}/`, pathNot: anyOf(parent, order.slice(0, index + 1)) },
  }));
  const placed = {
    name: "folder-has-no-place",
    severity: "error",
    from: { path: `^${parent}/[^/]+/`, pathNot: anyOf(parent, order) },
    to: {},
  };
  return [...downward, placed];
}

/** @param {string} from @param {string[]} others */
function keepFrom(from, others) {
  return {
    name: "no-upward-import",
    severity: "error",
    from: { path: anyOf("web", [from]) },
    to: { path: anyOf("web", others) },
  };
}

export default {
  forbidden: [
    keepFrom("common", ["app", "server", "cli"]),
    keepFrom("app", ["server", "cli"]),
    keepFrom("server", ["app", "cli"]),
    keepFrom("cli", ["app"]),
    {
      name: "days-come-from-the-company",
      severity: "error",
      from: { path: "^web/server/", pathNot: ["migrations/time-zones.ts", "features/accounts/companies.ts"] },
      to: { path: "^web/common/machine-time-zone.ts" },
    },
    ...pointDown("web/server", ["platform", "migrations", "features"]),
    ...pointDown("web/server/platform", PLATFORM),
    ...pointDown("web/server/features", [...PEOPLE, ...REGISTER, ...WORK]),
    ...pointDown("web/common", [...COMMON_BASE, ...COMMON_LABELS, ...COMMON_PEOPLE, ...REGISTER, ...WORK]),
    ...pointDown("web/app", [...APP_BASE, ...APP_PEOPLE, ...APP_REGISTER, ...APP_WORK, ...APP_TOP]),
  ],
  options: {
    includeOnly: "^web/",
    exclude: "^web/common/generated/",
    // An import of a type counts too.
    tsPreCompilationDeps: true,
  },
};
