import * as vscode from "vscode";
import { TextDocumentEdit, TextEdit, type WorkspaceEdit } from "vscode-languageclient/node";
import { asRange } from "../places";
import type { Server } from "../server";
import type { Follower } from "./follower";
import type { Calls, News, Standing, Target } from "./messages";
import type { Change, Suggestion, Suggestions } from "./protocol";
import { difference, revise } from "./revisions";

/** The whole text that each suggestion leads to, so that one can take the place of another. */
interface Offer {
  /** A list that was cancelled at the last moment must not answer for the one on show. */
  readonly number: number;
  readonly document: vscode.TextDocument;
  readonly original: string;
  readonly texts: readonly string[];
}

/** Changes the text on the panel's behalf. */
export class Workshop implements vscode.Disposable {
  private offer: Offer | undefined;
  /** Each change waits for the last, since it is worked out from the text that one leaves. */
  private queue: Promise<unknown> = Promise.resolve();
  private readonly subscription = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (document === this.offer?.document) this.tellStanding();
  });

  constructor(
    private readonly server: Server,
    private readonly follower: Follower,
    private readonly tell: (news: News) => void,
  ) {}

  dispose(): void {
    this.subscription.dispose();
  }

  edit(change: Target & Change): Promise<void> {
    return this.inTurn(async () => {
      const { document } = this.follower.editorOf(change.uri);
      const { version } = document;
      const edit = await this.server.ask<WorkspaceEdit | null>("levelsmith/edit", change);
      if (document.version !== version) throw new Error("The text changed meanwhile. Try again.");
      if (edit) await apply(document, textEditsOf(edit));
    });
  }

  /** VS Code undoes only in the editor that has the focus. */
  history({ uri, step }: Calls["history"][0]): Promise<void> {
    return this.inTurn(async () => {
      await this.follower.showEditor(uri, false);
      await vscode.commands.executeCommand(step);
    });
  }

  async suggest(
    wish: Calls["suggest"][0],
    token: vscode.CancellationToken,
  ): Promise<Calls["suggest"][1]> {
    const { document } = this.follower.editorOf(wish.uri);
    const [original, version] = [document.getText(), document.version];
    const answer = await this.server.ask<Suggestions<Suggestion & { edit: WorkspaceEdit }> | null>(
      "levelsmith/suggest",
      { ...wish, range: this.follower.selectionIn() },
      token,
    );
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    if (answer?.version !== version) throw new Error("The text changed meanwhile. Try again.");
    const texts = answer.results.map(({ edit }) => revise(original, textEditsOf(edit)));
    this.offer = { number: (this.offer?.number ?? 0) + 1, document, original, texts };
    this.tellStanding();
    return { ...answer, offer: this.offer.number };
  }

  adopt({ offer: number, choice }: Calls["adopt"][0]): Promise<void> {
    return this.inTurn(async () => {
      const { offer } = this;
      const text = choice === "original" ? offer?.original : offer?.texts[choice];
      if (offer?.number !== number || text === undefined || this.standing() === "stale") {
        throw new Error("The text has changed since this was suggested.");
      }
      await apply(offer.document, difference(offer.document.getText(), text));
    });
  }

  private standing(): Standing {
    if (!this.offer || this.offer.document.isClosed) return "stale";
    const text = this.offer.document.getText();
    if (text === this.offer.original) return "original";
    const index = this.offer.texts.indexOf(text);
    return index < 0 ? "stale" : index;
  }

  private tellStanding(): void {
    this.tell({ kind: "standing", standing: this.standing() });
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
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
  for (const { range, newText } of edits) edit.replace(document.uri, asRange(range), newText);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error("The editor refused the edit.");
}
