// A case prepares its input for a new company, and gives the function that sends it. That one answers with what became
// of each request, which must be as `expected`. `covers` names the limits that it tries from both sides: a test
// fails while one of `LIMITS` has no case. For most, one `edge` in edges.ts is enough.
import { ATTACHMENT_CASES } from "./attachments.ts";
import { EDGE_CASES } from "./edges.ts";
import { FILE_CASES } from "./files.ts";
import { MY_CASES } from "./my.ts";
import { PART_CASES } from "./parts.ts";
import { REGISTER_CASES } from "./register.ts";
import { REQUEST_CASES } from "./requests.ts";

export const CASES = [
  ...EDGE_CASES,
  ...FILE_CASES,
  ...REQUEST_CASES,
  ...REGISTER_CASES,
  ...ATTACHMENT_CASES,
  ...PART_CASES,
  ...MY_CASES,
];

/** The limits that no request can pass, so that only their near side has a case. */
export const OUT_OF_REACH = {
  fileMemoryBytes: "The largest pictures, fonts and templates that the other limits allow need less.",
  printedReportRows: "The page keeps it, to spare the browser. The server answers on both sides.",
};
