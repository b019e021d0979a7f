import { Callout } from "@blueprintjs/core";
import type { ReactNode } from "react";

/** Why a form was refused; nothing while `message` is empty. */
export function Failure({ message }: { message: string }): ReactNode {
  return (
    message && (
      <Callout className="failure" role="alert" intent="danger" icon={null} compact>
        {message}
      </Callout>
    )
  );
}
