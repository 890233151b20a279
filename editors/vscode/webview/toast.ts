import { iconButton } from "./controls";
import { html, set } from "./dom";
import { capitalised } from "./words";

/** It floats, so that nothing moves when it comes. */
export const toast = html("div", { class: "toast", role: "alert" });

export function dismiss(): void {
  toast.replaceChildren();
}

/** Shows why a call failed, unless it was only cancelled. */
export function complain(error: unknown): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const message = error instanceof Error ? error.message : String(error);
  const close = set(iconButton("close", "Dismiss", dismiss), { class: "square quiet" });
  toast.replaceChildren(html("span", {}, capitalised(message)), close);
}
