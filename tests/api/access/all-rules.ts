const FILES = import.meta.glob("./rules/*.ts", { eager: true, import: "rules" });

export const RULES = Object.entries(FILES).flatMap(([file, rules]) => rules.map((rule) => ({ ...rule, file })));
export const nameOf = ({ endpoint }) => `${endpoint.method} ${endpoint.path}`;
