import * as vscode from "vscode";
import { TextDocumentEdit, TextEdit, type WorkspaceEdit } from "vscode-languageclient/node";
import { toVscodeRange } from "../positions";
import type { Server } from "../server";
import type { BoardTracker } from "./board-tracker";
import type { Calls, HostEvent, LevelRef, SuggestionStatus } from "./messages";
import type { Change, Suggestion, Suggestions } from "./protocol";
import { applyEdits, diffLines } from "./text-edits";

/**
 * The results of one search. Each is stored as the document's whole text, so that one suggestion
 * can replace another that is already applied.
 */
interface SuggestionList {
  /**
   * Tells lists apart, so that a list whose search was cancelled at the last moment is not mistaken
   * for the one that the panel shows.
   */
  readonly id: number;
  readonly document: vscode.TextDocument;
  readonly original: string;
  readonly texts: readonly string[];
}

/** Edits the document for the panel: grid edits, undo and redo, and suggestions. */
export class EditService implements vscode.Disposable {
  private list: SuggestionList | undefined;
  /**
   * Runs edits one at a time, because each is computed from the text that the previous one leaves.
   */
  private queue: Promise<unknown> = Promise.resolve();
  private readonly subscription = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (document === this.list?.document) this.emitSuggestionStatus();
  });

  constructor(
    private readonly server: Server,
    private readonly tracker: BoardTracker,
    private readonly emit: (event: HostEvent) => void,
  ) {}

  dispose(): void {
    this.subscription.dispose();
  }

  edit(change: LevelRef & Change): Promise<void> {
    return this.enqueue(async () => {
      const { document } = this.tracker.editorOf(change.uri);
      const { version } = document;
      const edit = await this.server.request<WorkspaceEdit | null>("levelsmith/edit", change);
      if (document.version !== version) throw new Error("The text changed meanwhile. Try again.");
      if (edit) await apply(document, textEditsOf(edit));
    });
  }

  /**
   * Runs undo or redo. It focuses the editor first, because VS Code undoes only in the focused
   * editor.
   */
  undoOrRedo({ uri, step }: Calls["undoOrRedo"][0]): Promise<void> {
    return this.enqueue(async () => {
      await this.tracker.showEditor(uri, false);
      await vscode.commands.executeCommand(step);
    });
  }

  async suggest(
    params: Calls["suggest"][0],
    token: vscode.CancellationToken,
  ): Promise<Calls["suggest"][1]> {
    const { document } = this.tracker.editorOf(params.uri);
    const [original, version] = [document.getText(), document.version];
    const response = await this.server.request<Suggestions<
      Suggestion & { edit: WorkspaceEdit }
    > | null>("levelsmith/suggest", { ...params, range: this.tracker.selectionIn() }, token);
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    if (response?.version !== version) throw new Error("The text changed meanwhile. Try again.");
    const texts = response.results.map(({ edit }) => applyEdits(original, textEditsOf(edit)));
    this.list = { id: (this.list?.id ?? 0) + 1, document, original, texts };
    this.emitSuggestionStatus();
    return { ...response, listId: this.list.id };
  }

  applySuggestion({ listId, choice }: Calls["applySuggestion"][0]): Promise<void> {
    return this.enqueue(async () => {
      const { list } = this;
      const text = choice === "original" ? list?.original : list?.texts[choice];
      if (list?.id !== listId || text === undefined || this.suggestionStatus() === "stale") {
        throw new Error("The text has changed since this was suggested.");
      }
      await apply(list.document, diffLines(list.document.getText(), text));
    });
  }

  private suggestionStatus(): SuggestionStatus {
    if (!this.list || this.list.document.isClosed) return "stale";
    const text = this.list.document.getText();
    if (text === this.list.original) return "original";
    const index = this.list.texts.indexOf(text);
    return index < 0 ? "stale" : index;
  }

  private emitSuggestionStatus(): void {
    this.emit({ kind: "suggestionStatus", suggestionStatus: this.suggestionStatus() });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    const done = this.queue.then(step);
    this.queue = Promise.allSettled([done]);
    return done;
  }
}

function textEditsOf({ changes = {}, documentChanges = [] }: WorkspaceEdit): TextEdit[] {
  const versioned = documentChanges.flatMap((change) =>
    TextDocumentEdit.is(change) ? change.edits.filter((edit) => TextEdit.is(edit)) : [],
  );
  return [...Object.values(changes).flat(), ...versioned];
}

async function apply(document: vscode.TextDocument, edits: readonly TextEdit[]): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  for (const { range, newText } of edits) edit.replace(document.uri, toVscodeRange(range), newText);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error("The editor refused the edit.");
}
