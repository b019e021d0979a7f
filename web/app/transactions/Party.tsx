import type { ReactElement } from "react";
import type { SlipLine } from "../../common/transactions/api.ts";

/** Who gave or took an asset, and the department that had it then. */
function Party({ name, department }: { name: string; department: string }): ReactElement {
  return (
    <>
      <div>{name}</div>
      <small className="muted">{department}</small>
    </>
  );
}

export function Giver({ line }: { line: SlipLine }): ReactElement {
  return <Party name={line.giver} department={line.fromDepartment} />;
}

export function Taker({ line }: { line: SlipLine }): ReactElement {
  return <Party name={line.taker} department={line.toDepartment} />;
}
