// Tells the user's cursor moves from ours, and keeps selections in place through our edits.
import * as vscode from "vscode";
import { isLevel } from "./languages";
import { diffLines, diffRows, mapLine } from "./text-edits";

type Selections = readonly vscode.Selection[];

const { Command } = vscode.TextEditorSelectionChangeKind;

/** The selections that we have set and that VS Code has yet to report, oldest first. */
const unreported = new WeakMap<vscode.TextEditor, Selections[]>();

/** Sets an editor's selections in a way that does not count as the user's move. */
export function setSelections(editor: vscode.TextEditor, selections: Selections): void {
  if (areEqual(editor.selections, selections)) return;
  unreported.set(editor, [...(unreported.get(editor) ?? []), selections]);
  editor.selections = selections;
}

/** Whether an event only reports a call of `setSelections`. It is true once for each call. */
export function takeOwnMove(event: vscode.TextEditorSelectionChangeEvent): boolean {
  const pending = event.kind === Command ? (unreported.get(event.textEditor) ?? []) : [];
  const index = pending.findIndex((selections) => areEqual(selections, event.selections));
  pending.splice(0, index + 1);
  return index >= 0;
}

/**
 * Runs `applyEdit`, and puts each selection back on its line and column. VS Code would push it to
 * the end of any text that is replaced around it.
 */
export async function keepingSelections<Result>(
  applyEdit: () => Result | Thenable<Result>,
): Promise<Result> {
  const before = new Map(
    vscode.window.visibleTextEditors
      .filter(({ document }) => isLevel(document))
      .map((editor) => {
        const { document, selections } = editor;
        return [editor, { text: document.getText(), version: document.version, selections }];
      }),
  );
  const listener = vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
    if (kind !== undefined && kind !== Command) before.delete(textEditor);
  });
  try {
    const result = await applyEdit();
    for (const [editor, { text, version, selections }] of before) {
      if (editor.document.version === version + 1) restore(editor, text, selections);
    }
    return result;
  } finally {
    listener.dispose();
  }
}

function restore(editor: vscode.TextEditor, oldText: string, selections: Selections): void {
  const { document } = editor;
  // A cursor follows its line. Selected cells keep their rows, even if two rows swap their contents.
  const hasCells = selections.some(({ isEmpty }) => !isEmpty);
  const edits = (hasCells ? diffRows : diffLines)(oldText, document.getText());
  const moved = (position: vscode.Position): vscode.Position =>
    document.validatePosition(position.with(mapLine(position.line, edits)));
  setSelections(
    editor,
    selections.map(({ anchor, active }) => new vscode.Selection(moved(anchor), moved(active))),
  );
}

function areEqual(a: Selections, b: Selections): boolean {
  return a.length === b.length && a.every((selection, index) => b[index]?.isEqual(selection));
}
