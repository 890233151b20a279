import * as vscode from "vscode";
import type { Highlight } from "../panel/messages";

function lineDecoration(colour: string): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor(colour),
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}

/** Lights up the rule of the trace's step and the explained rule, in the colours of stack frames. */
export class Highlighter implements vscode.Disposable {
  private readonly step = lineDecoration("editor.stackFrameHighlightBackground");
  private readonly explained = lineDecoration("editor.focusedStackFrameHighlightBackground");
  private highlight: Highlight | null = null;
  private readonly subscriptions = vscode.Disposable.from(
    this.step,
    this.explained,
    vscode.window.onDidChangeVisibleTextEditors(() => {
      this.show(this.highlight && { ...this.highlight, revealedLine: null });
    }),
  );

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Replaces the highlight. It never moves the cursor, which could change the level in view. */
  show(highlight: Highlight | null): void {
    this.highlight = highlight;
    for (const editor of vscode.window.visibleTextEditors) {
      const { uri, version } = editor.document;
      const shown = highlight?.uri === uri.toString() ? highlight : undefined;
      // Lines of an older text may be other rules now. The editor has moved what it shows already.
      if (shown && shown.version !== version) continue;
      const step = rangesOf(shown?.stepLine);
      const explained = rangesOf(shown?.explainedLine);
      editor.setDecorations(this.step, step);
      editor.setDecorations(
        this.explained,
        shown?.explainedLine === shown?.stepLine ? [] : explained,
      );
      for (const range of rangesOf(shown?.revealedLine)) {
        editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
      }
    }
  }
}

function rangesOf(line: number | null | undefined): vscode.Range[] {
  return line ? [new vscode.Range(line - 1, 0, line - 1, 0)] : [];
}
