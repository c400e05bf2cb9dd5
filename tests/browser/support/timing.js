import { setTimeout as pause } from "node:timers/promises";

/** How long any condition may take. Only a failing test waits for that long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 20_000);

/** Runs `check` until it throws no more, and returns its result. In the end its error escapes. */
export async function eventually(check, pauseMs = 20) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await pause(pauseMs);
  }
}

const steps = new WeakMap();

/**
 * Runs a step when the test ends: the newest first, so that a browser closes before its server.
 * Unlike with `t.after`, a step that fails does not keep the others from running.
 */
export function atEnd(t, step) {
  if (!steps.has(t)) {
    steps.set(t, []);
    t.after(async () => {
      const errors = [];
      for (const next of steps.get(t)) {
        try {
          await next();
        } catch (error) {
          errors.push(error);
        }
      }
      if (errors.length > 0) throw errors[0];
    });
  }
  steps.get(t).unshift(step);
}
