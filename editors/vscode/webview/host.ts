// The webview's side of the messaging with the extension, its host.
import type { BoardState, Calls, HostEvent, LevelRef, ToWebview } from "../src/panel/messages";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

const api = acquireVsCodeApi();
const listeners: ((event: HostEvent) => void)[] = [];
const pendingCalls = new Map<
  number,
  { resolve(result: unknown): void; reject(error: Error): void }
>();
let nextCallId = 0;

window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  if (data.kind === "result" || data.kind === "error") {
    const caller = pendingCalls.get(data.id);
    pendingCalls.delete(data.id);
    if (data.kind === "result") caller?.resolve(data.result);
    else caller?.reject(new Error(data.message));
  } else {
    for (const listener of listeners) listener(data);
  }
});

export function onHostEvent(listener: (event: HostEvent) => void): void {
  listeners.push(listener);
}

/**
 * Calls the extension and returns its result. Aborting `signal` rejects at once and cancels the
 * work.
 */
export function call<Name extends keyof Calls>(
  name: Name,
  argument: Calls[Name][0],
  signal?: AbortSignal,
): Promise<Calls[Name][1]> {
  const id = nextCallId++;
  return new Promise((resolve, reject) => {
    pendingCalls.set(id, { resolve, reject });
    api.postMessage({ kind: "call", id, name, argument });
    signal?.addEventListener("abort", () => {
      if (pendingCalls.delete(id)) api.postMessage({ kind: "cancel", id });
      reject(new DOMException("The call was cancelled.", "AbortError"));
    });
  });
}

export function levelRefOf({ uri, board }: BoardState): LevelRef {
  return { uri, level: board.level };
}

/**
 * Cancels the previous call whenever a new one starts, so that an old result cannot arrive after a
 * newer one.
 */
export class LatestCall {
  private controller = new AbortController();

  /** Aborts the previous call, and returns the signal for the next. */
  nextSignal(): AbortSignal {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}
