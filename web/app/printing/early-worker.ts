// This file is part of every page, so that the print worker can start before the print page's code has arrived.
let early: Worker | undefined;
let hasStartedAny = false;

function newWorker(): Worker {
  hasStartedAny = true;
  return new Worker(new URL("./print.worker.ts", import.meta.url), { type: "module", name: "printing" });
}

export function startWorkerEarly(): void {
  if (hasStartedAny) return;
  early = newWorker();
  // If it fails before it is taken, the page starts another and reports on that one.
  early.addEventListener("error", () => {
    early?.terminate();
    early = undefined;
  });
}

/** The worker that was started early, or else a new one. */
export function takeWorker(): Worker {
  const worker = early ?? newWorker();
  early = undefined;
  return worker;
}
