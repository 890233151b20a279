// The webview's end of its talk with the extension.
import type { Calls, News, Shown, Target, ToWebview } from "../src/panel/messages";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

const api = acquireVsCodeApi();
const listeners: ((news: News) => void)[] = [];
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let calls = 0;

window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  if (data.kind === "answer" || data.kind === "refusal") {
    const caller = waiting.get(data.id);
    waiting.delete(data.id);
    if (data.kind === "answer") caller?.resolve(data.result);
    else caller?.reject(new Error(data.message));
  } else {
    for (const listener of listeners) listener(data);
  }
});

export function onNews(listener: (news: News) => void): void {
  listeners.push(listener);
}

/** A call that is aborted fails at once, and its work is stopped. */
export function call<Name extends keyof Calls>(
  name: Name,
  argument: Calls[Name][0],
  signal?: AbortSignal,
): Promise<Calls[Name][1]> {
  const id = calls++;
  return new Promise((resolve, reject) => {
    waiting.set(id, { resolve, reject });
    api.postMessage({ kind: "call", id, name, argument });
    signal?.addEventListener("abort", () => {
      if (waiting.delete(id)) api.postMessage({ kind: "cancel", id });
      reject(new DOMException("The call was cancelled.", "AbortError"));
    });
  });
}

export function targetOf({ uri, board }: Shown): Target {
  return { uri, level: board.level };
}

/** Keeps only the newest call of a kind alive, so that no old answer can overtake it. */
export class Latest {
  private controller = new AbortController();

  /** Aborts the last call, and gives the signal for the next. */
  renew(): AbortSignal {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}
