import { z } from "zod";
import { type Endpoint, fileOutput, isWrite, REQUEST_KEY } from "../../../common/api/endpoint.ts";
import { version } from "../paths.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

function jsonSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

const json = (schema: object): object => ({ "application/json": { schema } });

const UPLOAD = {
  "multipart/form-data": {
    schema: { type: "object", properties: { file: { type: "string", format: "binary" } }, required: ["file"] },
  },
};

function envelope(properties: Record<string, object>): object {
  const all = { statusCode: { type: "integer" }, ...properties };
  return json({ type: "object", properties: all, required: Object.keys(all) });
}

const ACCESS_NOTES = {
  public: "Needs no login.",
  employee: "For any logged-in user, and for the token of a personal link.",
  user: "For any logged-in user.",
  admin: "For the company's admin.",
};

function accessNote({ access, alsoNeeds }: Endpoint): string {
  const also = alsoNeeds ? ` Also needs all of the permissions ${alsoNeeds.join(", ")}.` : "";
  if (typeof access !== "string") return `Needs one of the permissions ${access.join(", ")}.${also}`;
  return ACCESS_NOTES[access] + also;
}

const KEY_PARAMETER = {
  name: REQUEST_KEY.header,
  in: "header",
  required: false,
  description: `A random text. For ${REQUEST_KEY.days} days, a repeat with it gets the first answer and changes nothing more`,
  schema: { type: "string", minLength: REQUEST_KEY.minLength, maxLength: REQUEST_KEY.maxLength },
};

function operation(endpoint: Endpoint): object {
  const input = jsonSchema(endpoint.input, "input");
  const query = Object.entries(input.properties ?? {}).map(([name, schema]) => ({
    name,
    in: "query",
    required: input.required?.includes(name) ?? false,
    schema,
  }));
  const answer =
    endpoint.output === fileOutput
      ? { "application/octet-stream": {} }
      : envelope({ resultInfo: jsonSchema(endpoint.output, "output") });
  const refusal = envelope({ resultInfo: {}, error: { type: "string" }, message: { type: "string" } });
  const hasBody = endpoint.method === "POST";
  const group = endpoint.path.split("/")[2] ?? "";
  return {
    operationId: endpoint.method.toLowerCase() + endpoint.path.replace("/api", "").replace(/\W/g, "_"),
    summary: endpoint.summary,
    description: accessNote(endpoint),
    tags: [group.charAt(0).toUpperCase() + group.slice(1)],
    security: endpoint.access === "public" ? [] : [{ bearer: [] }],
    parameters: [...(hasBody ? [] : query), ...(isWrite(endpoint) ? [KEY_PARAMETER] : [])],
    ...(hasBody && { requestBody: { content: endpoint.file === "multipart" ? UPLOAD : json(input) } }),
    responses: { 200: { description: "Done", content: answer }, default: { description: "Refused", content: refusal } },
  };
}

export function describeApi(endpoints: readonly Endpoint[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const endpoint of endpoints) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: operation(endpoint) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Tagstock", version, license: { name: "MIT", identifier: "MIT" } },
    components: { securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
    paths,
  };
}
