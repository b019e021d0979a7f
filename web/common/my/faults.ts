import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { id, paging, text } from "../api/fields.ts";
import { attachment } from "../attachments/api.ts";
import { LIMITS } from "../limits.ts";
import { ownFault } from "../transactions/faults.ts";

export const uploadFaultPhoto = endpoint({
  method: "POST",
  path: "/api/My/Fault/Photo",
  summary: "Upload a photo for a fault report",
  access: "employee",
  input: z.object({}),
  output: attachment,
  file: "multipart",
});

export const reportFault = endpoint({
  method: "POST",
  path: "/api/My/Fault",
  summary: "Report a fault of an asset that the caller holds",
  access: "employee",
  input: z.object({ assetId: id, text: text(1000).min(1), photoIds: z.array(id).max(LIMITS.faultPhotos).default([]) }),
  output: z.number(),
});

export const myFaults = endpoint({
  method: "GET",
  path: "/api/My/Faults",
  summary: "The caller's fault reports, the newest first",
  access: "employee",
  input: z.object(paging),
  output: z.object({ total: z.number(), faults: z.array(ownFault) }),
});
