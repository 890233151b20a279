import { setTimeout as sleep } from "node:timers/promises";

/** Generous, because only a failing test ever waits this long. */
export const PATIENCE_MS = 60_000;

/** Repeats `check` until it stops throwing, and gives its result or its last failure. */
export async function eventually(check, patience = PATIENCE_MS) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(200);
    }
  }
}
