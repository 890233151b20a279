// Converts between VS Code's positions and ranges and the plain ones that are sent as JSON.
import * as vscode from "vscode";
import type { Position, Range } from "./panel/protocol";

export function asRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function plainPosition({ line, character }: vscode.Position): Position {
  return { line, character };
}

export function plainRange({ start, end }: vscode.Range): Range {
  return { start: plainPosition(start), end: plainPosition(end) };
}
