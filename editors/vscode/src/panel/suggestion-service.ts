import * as vscode from "vscode";
import type { WorkspaceEdit } from "vscode-languageclient/node";
import type { Server } from "../server";
import { applyEdits } from "../text-edits";
import type { BoardTracker } from "./board-tracker";
import { type EditService, TEXT_CHANGED, textEditsOf } from "./edit-service";
import type { Calls, SuggestionStatus } from "./messages";
import type { Suggestion, Suggestions } from "./protocol";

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
  readonly level: number;
  readonly original: string;
  readonly texts: readonly string[];
}

/** Searches for suggestions for the panel, and applies them. */
export class SuggestionService implements vscode.Disposable {
  private list: SuggestionList | undefined;
  private readonly subscription = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (document === this.list?.document) this.onStatus(this.status());
  });

  constructor(
    private readonly server: Server,
    private readonly tracker: BoardTracker,
    private readonly edits: EditService,
    private readonly onStatus: (status: SuggestionStatus) => void,
  ) {}

  dispose(): void {
    this.subscription.dispose();
  }

  async suggest(
    params: Calls["suggest"][0],
    token: vscode.CancellationToken,
  ): Promise<Calls["suggest"][1]> {
    const document = this.tracker.documentOf(params.uri);
    const [original, version] = [document.getText(), document.version];
    const response = await this.server.request<Suggestions<
      Suggestion & { edit: WorkspaceEdit }
    > | null>("levelsmith/suggest", { ...params, range: this.tracker.selectionIn() }, token);
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    if (response?.version !== version) throw new Error(TEXT_CHANGED);
    const texts = response.results.map(({ edit }) => applyEdits(original, textEditsOf(edit)));
    this.list = { id: (this.list?.id ?? 0) + 1, document, level: params.level, original, texts };
    this.onStatus(this.status());
    return { ...response, listId: this.list.id };
  }

  apply({ listId, choice }: Calls["applySuggestion"][0]): Promise<void> {
    return this.edits.replaceText(() => {
      const { list } = this;
      const text = choice === "original" ? list?.original : list?.texts[choice];
      if (list?.id !== listId || text === undefined || this.status() === "stale") {
        throw new Error("The text has changed since this was suggested.");
      }
      return { document: list.document, level: list.level, text };
    });
  }

  private status(): SuggestionStatus {
    if (!this.list || this.list.document.isClosed) return "stale";
    const text = this.list.document.getText();
    if (text === this.list.original) return "original";
    const index = this.list.texts.indexOf(text);
    return index < 0 ? "stale" : index;
  }
}
