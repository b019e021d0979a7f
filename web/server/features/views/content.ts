// What a view stores.
import { z } from "zod";
import { type ViewContent, viewContent } from "../../../common/views/api.ts";
import type { ViewRow } from "./tables.ts";

const storedContent = viewContent.extend({ version: z.literal(1) });

export const contentOf = ({ content }: ViewRow): ViewContent => storedContent.parse(JSON.parse(content));
