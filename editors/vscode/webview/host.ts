// The webview's end of its talk with the extension.
import type { Calls, HostEvent, BoardState, LevelRef, ToWebview } from "../src/panel/messages";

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

/** A call that is aborted fails at once, and its work is stopped. */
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

/** Keeps only the newest call of a kind alive, so that no old answer can overtake it. */
export class LatestCall {
  private controller = new AbortController();

  /** Aborts the last call, and gives the signal for the next. */
  nextSignal(): AbortSignal {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}
