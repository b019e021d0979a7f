import "./requests.css";
import { type Intent, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import {
  REQUEST_NAMES,
  REQUEST_STATUS_NAMES,
  type RequestStatus,
  type RequestSummary,
} from "../../common/requests/api.ts";
import { formatMoment } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { useText } from "./text.ts";
import { assetsText, daysText } from "./words.ts";

const INTENTS: Record<RequestStatus, Intent> = {
  waiting: "warning",
  booked: "primary",
  done: "success",
  refused: "danger",
  withdrawn: "none",
  lapsed: "none",
};

export function RequestTag({ status }: { status: RequestStatus }): ReactElement {
  return (
    <Tag minimal intent={INTENTS[status]}>
      {REQUEST_STATUS_NAMES[status][useLanguage()]}
    </Tag>
  );
}

interface RequestListProps {
  requests: readonly RequestSummary[];
  /** A request's page lies below this path. */
  path: string;
}

export function RequestList({ requests, path }: RequestListProps): ReactElement {
  const t = useText();
  const language = useLanguage();
  return (
    <ul className="panel request-list">
      {requests.map((request) => {
        const { id, kind, status, askerName, createTime, fromDate, toDate } = request;
        const facts = [askerName, formatMoment(createTime), fromDate && daysText(t, fromDate, toDate)];
        return (
          <li key={id}>
            <div className="grow">
              <Link to={`${path}/${id}`}>
                {REQUEST_NAMES[kind][language]} · {assetsText(t, request)}
              </Link>
              <div className="muted">{facts.filter(Boolean).join(" · ")}</div>
            </div>
            <RequestTag status={status} />
          </li>
        );
      })}
    </ul>
  );
}
