import * as vscode from "vscode";

/** Returns the lines, from 1, that have an enabled breakpoint in the editor's gutter. */
export function breakpointLines(uri: string): number[] {
  return vscode.debug.breakpoints
    .filter((breakpoint) => breakpoint instanceof vscode.SourceBreakpoint)
    .filter(({ enabled, location }) => enabled && location.uri.toString() === uri)
    .map(({ location }) => location.range.start.line + 1);
}
