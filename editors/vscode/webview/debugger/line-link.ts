import { button, withCode } from "../controls";
import { setAttributes } from "../dom";
import { capitalised } from "../format";
import { call } from "../host";
import { showError } from "../toast";

/** Puts the editor's cursor on a line, which counts from 1. */
export function goToLine(uri: string, line: number): void {
  const start = { line: line - 1, character: 0 };
  call("reveal", { uri, range: { start, end: start } }).catch(showError);
}

export function lineLink(uri: string, line: number, text = `line ${line}`): HTMLElement {
  const link = button(() => goToLine(uri, line), text);
  return setAttributes(link, { class: "link", title: `Go to line ${line}` });
}

/** Returns a sentence with a link to its line, on the words that name it or else at the end. */
export function withLineLink(uri: string, text: string, line: number | null): (Node | string)[] {
  const sentence = capitalised(text);
  if (line === null) return withCode(sentence);
  const mention = new RegExp(`\\bline ${line}\\b`, "i").exec(sentence);
  if (!mention) return [...withCode(sentence), " ", lineLink(uri, line)];
  return [
    ...withCode(sentence.slice(0, mention.index)),
    lineLink(uri, line, mention[0]),
    ...withCode(sentence.slice(mention.index + mention[0].length)),
  ];
}
