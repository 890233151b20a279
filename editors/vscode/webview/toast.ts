import { messageOf } from "../src/errors";
import { iconButton, withCode } from "./controls";
import { html, setAttributes } from "./dom";
import { capitalised } from "./format";

/** The box for error messages. It floats over the page, so that nothing moves when it appears. */
export const toast = html("div", { class: "toast", role: "alert" });

export function dismissToast(): void {
  toast.replaceChildren();
}

export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

/** Shows why a call failed, unless it was only cancelled. */
export function showError(error: unknown): void {
  if (isAbort(error)) return;
  const close = setAttributes(iconButton("close", "Dismiss", dismissToast), {
    class: "square quiet",
  });
  toast.replaceChildren(html("span", {}, ...withCode(capitalised(messageOf(error)))), close);
}
