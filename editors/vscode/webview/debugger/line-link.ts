import { button } from "../controls";
import { setAttributes } from "../dom";
import { call } from "../host";
import { showError } from "../toast";

/** Puts the editor's cursor on a line, which counts from 1. */
export function goToLine(uri: string, line: number): void {
  const start = { line: line - 1, character: 0 };
  call("reveal", { uri, range: { start, end: start } }).catch(showError);
}

export function lineLink(uri: string, line: number): HTMLElement {
  const link = button(() => goToLine(uri, line), `line ${line}`);
  return setAttributes(link, { class: "link", title: `Go to line ${line}` });
}
