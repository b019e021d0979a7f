import type { ReactElement, ReactNode } from "react";
import { Failure } from "./Failure.tsx";

/** The buttons of a form that fills a page, and why it was refused. It stays in view while the form scrolls. */
export function FormFooter({ failure, children }: { failure: string; children: ReactNode }): ReactElement {
  return (
    <div className="row form-footer">
      {children}
      <div className="grow">
        <Failure message={failure} />
      </div>
    </div>
  );
}
