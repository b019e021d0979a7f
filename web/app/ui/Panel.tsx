import type { ReactElement, ReactNode } from "react";

/** A titled part of a page. */
export function Panel({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section className="panel">
      <h2 className="section-title">{title}</h2>
      {children}
    </section>
  );
}
