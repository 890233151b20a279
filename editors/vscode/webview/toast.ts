import { iconButton, withCode } from "./controls";
import { html, setAttributes } from "./dom";
import { capitalised } from "./format";

/** The box for error messages. It floats over the page, so that nothing moves when it appears. */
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
  toast.replaceChildren(html("span", {}, ...withCode(capitalised(message))), close);
}
