import { iconButton } from "./controls";
import { html, setAttributes } from "./dom";
import { capitalised } from "./format";

/** It floats, so that nothing moves when it comes. */
export const toast = html("div", { class: "toast", role: "alert" });

export function dismissToast(): void {
  toast.replaceChildren();
}

/** Shows why a call failed, unless it was only cancelled. */
export function showError(error: unknown): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const message = error instanceof Error ? error.message : String(error);
  const close = setAttributes(iconButton("close", "Dismiss", dismissToast), {
    class: "square quiet",
  });
  toast.replaceChildren(html("span", {}, capitalised(message)), close);
}
