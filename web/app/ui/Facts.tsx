import type { ReactElement, ReactNode } from "react";

export type Fact = readonly [name: string, value: ReactNode];

/** To spread into a list of facts: this one, or none if its value is blank. */
export function factIfAny(name: string, value: string | null): Fact[] {
  return value ? [[name, value]] : [];
}

/** Names and values, in as many columns as fit. */
export function Facts({ facts }: { facts: readonly Fact[] }): ReactElement {
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt className="muted">{name}</dt>
          <dd>{value === "" || value === null || value === undefined ? "—" : value}</dd>
        </div>
      ))}
    </dl>
  );
}
