import { AppError } from "../../common/api/errors.ts";

const failed = {
  zh: "后台任务未能运行。请刷新页面后重试。",
  en: "The background task could not run. Reload the page and try again.",
};

/** Rejects when the worker cannot load or crashes. Race it with a call, which would otherwise wait for ever. */
export function failureOf(worker: Worker): Promise<never> {
  return new Promise((_, reject) =>
    worker.addEventListener("error", () => reject(new AppError("workerFailed", failed))),
  );
}
