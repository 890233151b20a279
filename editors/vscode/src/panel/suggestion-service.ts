import { posix } from "node:path";
import * as vscode from "vscode";
import type { Server } from "../server";
import type { BoardTracker } from "./board-tracker";
import { type EditService, TEXT_CHANGED } from "./edit-service";
import type { Adopted, Calls, Found, HostEvent, SuggestionStatus } from "./messages";
import type { NewFile, Suggestions } from "./protocol";
import { SuggestionList } from "./suggestion-list";

const STALE = "The text has changed since this was suggested.";

interface Search {
  readonly token: string;
  readonly document: vscode.TextDocument;
  readonly level: number;
  readonly list: SuggestionList;
}

/** Searches for suggestions for the panel, and adopts them. */
export class SuggestionService implements vscode.Disposable {
  /** The last search that has sent the panel a list. */
  private search: Search | undefined;
  private readonly subscription = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (document === this.search?.document) this.postStatus();
  });

  constructor(
    private readonly server: Server,
    private readonly tracker: BoardTracker,
    private readonly edits: EditService,
    private readonly post: (event: HostEvent) => void,
  ) {}

  dispose(): void {
    this.subscription.dispose();
  }

  /** Posts each list as it is found. Those results can be adopted even if the search is cancelled. */
  async suggest(
    params: Calls["suggest"][0],
    cancellation: vscode.CancellationToken,
  ): Promise<Found> {
    const { uri, level, token } = params;
    const document = this.tracker.documentOf(uri);
    const { version } = document;
    const search = { token, document, level, list: new SuggestionList(document.getText()) };
    const listener = this.server.onDidSuggest((partial) => {
      if (partial.token !== token || cancellation.isCancellationRequested) return;
      if (partial.version !== version) return;
      this.post({ kind: "suggested", found: this.record(search, partial) });
    });
    try {
      const ranges = this.tracker.selectionsIn();
      const answer = await this.server.request<Suggestions | null>(
        "levelsmith/suggest",
        ranges.length > 0 ? { ...params, ranges } : params,
        cancellation,
      );
      if (cancellation.isCancellationRequested) throw new vscode.CancellationError();
      if (answer?.version !== version) throw new Error(TEXT_CHANGED);
      return this.record(search, answer);
    } finally {
      listener.dispose();
    }
  }

  /** Puts a result in the level's place. */
  apply({ token, id }: Calls["applySuggestion"][0]): Promise<void> {
    return this.adopt(token, ({ added }) => ({ applied: id, added }));
  }

  /** Makes a result a new level: below this one, or in a new file where a file holds only one. */
  async add({ token, id }: Calls["addSuggestion"][0]): Promise<void> {
    const { newFile } = this.searchOf(token).list.get(id);
    if (newFile) await createAndOpen(newFile, this.tracker.viewColumn);
    else
      await this.adopt(token, ({ applied, added }) => ({
        applied,
        added: [...new Set([...added, id])],
      }));
  }

  private adopt(token: string, change: (adopted: Adopted) => Adopted): Promise<void> {
    return this.edits.replaceText(() => {
      const [{ document, level, list }, status] = [this.searchOf(token), this.status()];
      if (status === "stale") throw new Error(STALE);
      return { document, level, text: list.textWith(change(status)) };
    });
  }

  private record(search: Search, { summary, results }: Suggestions): Found {
    this.search = search;
    this.postStatus();
    return {
      token: search.token,
      summary,
      results: results.map((each) => search.list.record(each)),
    };
  }

  private searchOf(token: string): Search {
    if (this.search?.token === token) return this.search;
    throw new Error("A newer search has replaced these suggestions.");
  }

  private status(): SuggestionStatus {
    if (!this.search || this.search.document.isClosed) return "stale";
    return this.search.list.statusOf(this.search.document.getText());
  }

  private postStatus(): void {
    this.post({ kind: "suggestionStatus", suggestionStatus: this.status() });
  }
}

async function createAndOpen(file: NewFile, viewColumn?: vscode.ViewColumn): Promise<void> {
  const uri = vscode.Uri.parse(file.uri);
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { overwrite: false, contents: Buffer.from(file.text) });
  if (!(await vscode.workspace.applyEdit(edit))) {
    const name = posix.basename(uri.path);
    throw new Error(`\`${name}\` was not created. If that name is taken by now, suggest again.`);
  }
  // A preview would close the level that the other suggestions are for.
  await vscode.window.showTextDocument(uri, { viewColumn, preview: false });
}
