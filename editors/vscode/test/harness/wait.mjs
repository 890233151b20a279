import { setTimeout as sleep } from "node:timers/promises";

/** Generous, because only a failing test ever waits this long. */
export const TIMEOUT_MS = 60_000;

/** Repeats `check` until it stops throwing, and gives its result or its last failure. */
export async function eventually(check, timeout = TIMEOUT_MS) {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(200);
    }
  }
}
