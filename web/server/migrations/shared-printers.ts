import type { Migration } from "../platform/db/schema-builder.ts";

export const sharedPrinters: Migration = async (schema) => {
  await schema.table("sharedPrinters", {
    id: "int",
    companyId: "int",
    name: "text",
    hostId: "int?",
    via: "text",
    printerId: "text",
    profile: "text?",
    runner: "text?",
    aliveAt: "int",
    trouble: "text?",
    endedAt: "int?",
  });
  await schema.index("sharedPrinters", ["companyId"]);
  await schema.table(
    "sharedJobs",
    {
      jobId: "int",
      companyId: "int",
      printerId: "int",
      hostId: "int?",
      batchId: "int?",
      inQueue: "int",
      takenBy: "text?",
      state: "text?",
      isLost: "int",
      command: "text?",
      stopReason: "text?",
    },
    ["jobId"],
  );
  await schema.index("sharedJobs", ["companyId", "printerId", "jobId"], { where: '"inQueue" = 1' });
  await schema.index("sharedJobs", ["hostId", "batchId"]);
  await schema.index("printJobs", ["key"]);
};
