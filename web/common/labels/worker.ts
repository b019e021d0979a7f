// The worker's entry. Nothing here awaits before `expose`, so no early message is lost; the wasm loads on first use.
import { expose } from "comlink";
import { workerBackend } from "./worker-backend.ts";
import { carryLabelErrors } from "./worker-errors.ts";

carryLabelErrors();
expose(workerBackend);
