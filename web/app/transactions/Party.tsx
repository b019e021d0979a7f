import type { ReactElement } from "react";

/** Who gave or took an asset, and the department that had it then. */
export function Party({ name, department }: { name: string; department: string }): ReactElement {
  return (
    <>
      <div>{name}</div>
      <small className="muted">{department}</small>
    </>
  );
}
