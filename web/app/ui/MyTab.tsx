import { Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { NavLink } from "react-router-dom";
import { MY_HOME } from "../../common/organization/personal-links.ts";

interface MyTabProps {
  to: string;
  icon: ReactElement;
  text: string;
  /** How many things wait for her there. */
  count?: number;
}

/** One of the tabs below the employee's pages. */
export function MyTab({ to, icon, text, count = 0 }: MyTabProps): ReactElement {
  return (
    <NavLink className="my-tab" to={to} end={to === MY_HOME}>
      {icon}
      <span>{text}</span>
      {count > 0 && (
        <Tag round intent="danger">
          {count}
        </Tag>
      )}
    </NavLink>
  );
}
