// Which folder may import which. Each list runs from the bottom up, and a folder imports only those before it, so
// there is no cycle between folders. A new folder must be given its place here.

const PLATFORM = ["paths.ts", "settings", "db", "backup", "scope", "writes", "http", "https"];

const PEOPLE = ["activity", "accounts", "tokens", "organization", "roles", "sub-users"];
const REGISTER = ["assets", "classifications", "transactions"];
const WORK = [
  "site",
  "shop",
  "drivers",
  "fonts",
  "templates",
  "printing",
  "inventory",
  "import",
  "export",
  "depreciation",
  "dashboard",
  "demo",
];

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
    ...pointDown("web/server", ["platform", "migrations", "features"]),
    ...pointDown("web/server/platform", PLATFORM),
    ...pointDown("web/server/features", [...PEOPLE, ...REGISTER, ...WORK]),
  ],
  options: {
    includeOnly: "^web/",
    exclude: "^web/common/generated/",
    // An import of a type counts too.
    tsPreCompilationDeps: true,
  },
};
