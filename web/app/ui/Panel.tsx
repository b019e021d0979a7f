import type { ReactElement, ReactNode } from "react";

/** A titled part of a page. */
export function Panel({ title, id, children }: { title: string; id?: string; children: ReactNode }): ReactElement {
  return (
    <section className="panel" id={id}>
      <h2 className="panel-title">{title}</h2>
      {children}
    </section>
  );
}
