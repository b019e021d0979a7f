// An import is one event, however many assets it holds.
import { z } from "zod";
import { webhookEvent } from "../messages/events.ts";

const data = z.object({ id: z.number(), kind: z.string(), created: z.number(), updated: z.number() });

export const importFinished = webhookEvent({
  name: "import.finished",
  label: { zh: "导入完成", en: "An import has finished" },
  access: "user",
  data,
});

export const importUndone = webhookEvent({
  name: "import.undone",
  label: { zh: "导入被撤销", en: "An import was undone" },
  access: "user",
  data,
});
