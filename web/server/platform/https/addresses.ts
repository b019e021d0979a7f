import { networkInterfaces } from "node:os";

/** The hosts at which a server that listens on this one is reached. */
export function hostsOf(host: string): string[] {
  if (!["0.0.0.0", "::"].includes(host)) return [host];
  const own = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  const outside = own.filter(({ family, internal }) => family === "IPv4" && !internal);
  return ["127.0.0.1", ...outside.map(({ address }) => address)];
}

export function originOf(scheme: "http" | "https", host: string, port: number): string {
  return `${scheme}://${host.includes(":") ? `[${host}]` : host}:${port}`;
}
