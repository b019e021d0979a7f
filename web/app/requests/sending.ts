import { useState } from "react";
import { useNavigate } from "react-router-dom";
import type { InputOf } from "../../common/api/endpoint.ts";
import { makeRequest } from "../../common/requests/api.ts";
import { write } from "../core/queries.ts";
import { newRequestKey } from "../core/request-keys.ts";

/** Sends a dialog's one request for the user herself, and opens it below `path`. */
export function useSending(path: string): (input: InputOf<typeof makeRequest>) => Promise<void> {
  const navigate = useNavigate();
  const [key] = useState(newRequestKey);
  return async (input) => {
    const { id } = await write(makeRequest, { ...input, forSelf: true }, key);
    await navigate(`${path}/${id}`);
  };
}
