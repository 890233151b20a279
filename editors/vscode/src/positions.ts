// Converts between VS Code's positions and ranges and the plain ones that are sent as JSON.
import * as vscode from "vscode";
import type { Position, Range } from "./panel/protocol";

export function toVscodeRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function toLspPosition({ line, character }: vscode.Position): Position {
  return { line, character };
}

export function toLspRange({ start, end }: vscode.Range): Range {
  return { start: toLspPosition(start), end: toLspPosition(end) };
}
