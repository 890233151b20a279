import * as vscode from "vscode";
import { toVscodeRange } from "../positions";
import { keepingSelections } from "../selections";
import { applyEdits, diffLines, type TextEdit, withPlainBreaks } from "../text-edits";
import { type Direction, History, type LevelChange, type Step } from "./history";

/** An edit of ours that is on its way, with how to record it when it arrives. */
interface PendingEdit {
  readonly document: vscode.TextDocument;
  readonly text: string;
  readonly record: () => void;
}

/** Applies the board's edits, and keeps each document's history so that they can be undone. */
export class DocumentWriter implements vscode.Disposable {
  private readonly histories = new WeakMap<vscode.TextDocument, History>();
  private pending: PendingEdit | undefined;
  private readonly subscription = vscode.workspace.onDidChangeTextDocument((event) => {
    this.record(event);
  });

  dispose(): void {
    this.subscription.dispose();
  }

  /** Returns a document's history, which starts with the first call. */
  historyOf(document: vscode.TextDocument): History {
    const history = this.histories.get(document) ?? new History(document.getText());
    this.histories.set(document, history);
    return history;
  }

  /** Applies edits as one step. Returns false if the text changed before they could be applied. */
  apply(
    document: vscode.TextDocument,
    edits: readonly TextEdit[],
    levels: LevelChange,
  ): Promise<boolean> {
    const history = this.historyOf(document);
    return this.write(document, edits, () => {
      history.recordEdit(document.getText(), levels);
    });
  }

  /** Undoes or redoes one step, and returns it with the edits that did so. */
  async takeStep(
    document: vscode.TextDocument,
    direction: Direction,
  ): Promise<{ step: Step; edits: TextEdit[] }> {
    const history = this.historyOf(document);
    const step = history.next(direction);
    if (!step) throw new Error(`There is nothing to ${direction} since the board was opened.`);
    const edits = diffLines(document.getText(), direction === "undo" ? step.before : step.after);
    const isApplied = await this.write(document, edits, () => {
      history.move(direction);
    });
    if (!isApplied) throw new Error(`The editor refused to ${direction}.`);
    return { step, edits };
  }

  private async write(
    document: vscode.TextDocument,
    edits: readonly TextEdit[],
    record: () => void,
  ): Promise<boolean> {
    const edit = new vscode.WorkspaceEdit();
    for (const { range, newText } of edits) {
      edit.replace(document.uri, toVscodeRange(range), newText);
    }
    this.pending = { document, text: applyEdits(document.getText(), edits), record };
    try {
      return await keepingSelections(() => vscode.workspace.applyEdit(edit));
    } finally {
      this.pending = undefined;
    }
  }

  private record({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const [history, [change]] = [this.histories.get(document), contentChanges];
    if (!history || !change) return;
    const text = document.getText();
    if (this.pending?.document === document && isSameText(this.pending.text, text)) {
      this.pending.record();
      this.pending = undefined;
    } else {
      const isOnOneLine =
        contentChanges.length === 1 && change.range.isSingleLine && !change.text.includes("\n");
      history.record(text, isOnOneLine ? change.range.start.line : undefined);
    }
  }
}

function isSameText(a: string, b: string): boolean {
  return a === b || withPlainBreaks(a) === withPlainBreaks(b);
}
