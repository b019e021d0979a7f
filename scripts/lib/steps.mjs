// Steps that run side by side, each with a line when it begins and one when it ends.
import { spawn } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import { root } from "./paths.mjs";
import { needsShell, SetupError, say } from "./shell.mjs";

const SECONDS_BETWEEN_REMINDERS = 30;

/** @type {Set<string>} */
const running = new Set();
/** @type {Set<import("node:child_process").ChildProcess>} */
const children = new Set();
/** @type {NodeJS.Timeout | undefined} */
let reminder;

process.on("exit", () => {
  for (const child of children) child.kill();
});

/** After a long silence, it also names the steps that are still running. @param {string} text */
function report(text) {
  say(`[${String(Math.round(process.uptime())).padStart(3)} s] ${text}`);
  clearTimeout(reminder);
  if (running.size === 0) return;
  reminder = setTimeout(() => report(`still ${[...running].join("; ")}`), SECONDS_BETWEEN_REMINDERS * 1000);
}

/** @param {string} title such as "compiling the print plugin" @param {() => unknown} work */
export async function step(title, work) {
  const began = performance.now();
  let outcome = "failed";
  running.add(title);
  report(title);
  try {
    await work();
    outcome = "done";
  } finally {
    running.delete(title);
    report(`${outcome} in ${((performance.now() - began) / 1000).toFixed(1)} s: ${title}`);
  }
}

/**
 * Like `run`, but other steps go on meanwhile. The higher its `niceness`, from 0 to 19, the more it leaves the
 * processor to them.
 * @param {string} command @param {string[]} args
 * @param {import("node:child_process").SpawnOptions & { niceness?: number }} [options]
 * @returns {Promise<void>}
 */
export function runBeside(command, args, { niceness = 0, ...options } = {}) {
  const child = spawn(command, args, { cwd: root, stdio: ["ignore", 2, 2], shell: needsShell(command), ...options });
  children.add(child);
  if (child.pid && niceness > 0) {
    setPriority(child.pid, Math.min(getPriority() + niceness, constants.priority.PRIORITY_LOW));
  }
  return new Promise((resolve, reject) => {
    child.on("error", (error) => say(error.message));
    child.on("close", (code) => {
      children.delete(child);
      if (code === 0) resolve();
      else reject(new SetupError(`"${[command, ...args].join(" ")}" failed; see above.`));
    });
  });
}

/** If one fails, the others still end first, and the next build keeps what they made. @param {unknown[]} steps */
export async function together(...steps) {
  await Promise.allSettled(steps);
  await Promise.all(steps);
}
