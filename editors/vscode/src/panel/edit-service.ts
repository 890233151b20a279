import * as vscode from "vscode";
import { TextDocumentEdit, TextEdit, type WorkspaceEdit } from "vscode-languageclient/node";
import type { LevelFocus } from "../focus";
import type { Server } from "../server";
import { diffLines } from "../text-edits";
import type { BoardTracker } from "./board-tracker";
import { DocumentWriter } from "./document-writer";
import type { LevelChange } from "./history";
import type { LevelListTracker } from "./level-list";
import type { Arrangement, Calls, LevelRef } from "./messages";
import type { Board, Change, Levels } from "./protocol";

export const TEXT_CHANGED = "The text changed meanwhile. Try again.";
/** How often an edit is made before it is refused, if the text keeps changing under it. */
const ATTEMPTS = 4;

/** An edit to ask the server for. */
interface Plan {
  readonly change: Change;
  readonly levels: LevelChange;
}

/** A whole new text for a document, which differs from the old one in one level. */
interface Replacement {
  readonly document: vscode.TextDocument;
  readonly level: number;
  readonly text: string;
}

/**
 * Carries out what the user does on the board, one step at a time, because each step depends on the
 * text and the level in view that the previous one leaves.
 */
export class EditService implements vscode.Disposable {
  private readonly writer = new DocumentWriter();
  private queue: Promise<unknown> = Promise.resolve();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly focus: LevelFocus,
    private readonly tracker: BoardTracker,
    private readonly levelList: LevelListTracker,
  ) {
    const startHistory = (): void => {
      if (tracker.document) this.writer.historyOf(tracker.document);
    };
    startHistory();
    this.subscriptions = vscode.Disposable.from(
      this.writer,
      tracker.onDidChangeDocument(startHistory),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  goToLevel({ uri, level }: LevelRef): Promise<void> {
    return this.enqueue(() => this.showLevel(uri, level));
  }

  /** Changes the level that the board shows. */
  edit({ uri, level, ...change }: LevelRef & Change): Promise<void> {
    const seen = this.tracker.board;
    return this.enqueue(async () => {
      await this.makeEdit(uri, async ({ version }) => {
        if (version !== seen?.version) await this.checkSameLevel(uri, level, seen);
        return { change, levels: { before: level, after: level } };
      });
    });
  }

  /** Adds, moves or removes a level, and brings the affected level into view. */
  arrange({ uri, arrangement }: Calls["arrange"][0]): Promise<void> {
    return this.enqueue(async () => {
      const { after } = await this.makeEdit(uri, async () =>
        planArrangement(arrangement, await this.levelList.request(uri)),
      );
      await this.showLevel(uri, after);
    });
  }

  /** Applies the text that `compute` returns once all earlier steps are done. */
  replaceText(compute: () => Replacement): Promise<void> {
    return this.enqueue(async () => {
      const { document, level, text } = compute();
      const edits = diffLines(document.getText(), text);
      if (!(await this.writer.apply(document, edits, { before: level, after: level }))) {
        throw new Error(TEXT_CHANGED);
      }
    });
  }

  /** Undoes or redoes a step, and brings its level into view so that the change is seen. */
  undoOrRedo({ uri, direction }: Calls["undoOrRedo"][0]): Promise<void> {
    return this.enqueue(async () => {
      const document = this.tracker.documentOf(uri);
      const inView = this.focus.levelOf(document);
      const { step, edits } = await this.writer.takeStep(document, direction);
      const level = step.levels?.[direction === "undo" ? "before" : "after"];
      const changed = edits.at(-1)?.range.start;
      if (level === inView) this.focus.pick(document, level);
      else if (level !== undefined) await this.showLevel(uri, level);
      else if (changed) this.focus.pickAt(document, changed);
    });
  }

  save(uri: string): Promise<void> {
    return this.enqueue(async () => {
      const document = this.tracker.documentOf(uri);
      if (!(await document.save()) && document.isDirty) throw new Error("The file was not saved.");
    });
  }

  private async showLevel(uri: string, level: number): Promise<void> {
    this.focus.pick(this.tracker.documentOf(uri), level);
    const range =
      (await this.tracker.gridRangeOf(uri, level)) ??
      (await this.levelList.request(uri)).levels[level - 1]?.range;
    if (range) this.tracker.scrollTo(uri, range);
  }

  /** Asks for an edit and applies it. Starts again if the text changes in the meantime. */
  private async makeEdit(
    uri: string,
    plan: (document: vscode.TextDocument) => Promise<Plan>,
  ): Promise<LevelChange> {
    const document = this.tracker.documentOf(uri);
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const { version } = document;
      const { change, levels } = await plan(document);
      const params = { uri, level: levels.before, ...change };
      const edit = await this.server.request<WorkspaceEdit | null>("levelsmith/edit", params);
      if (document.version !== version) continue;
      if (!edit || (await this.writer.apply(document, textEditsOf(edit), levels))) return levels;
      if (document.version === version) throw new Error("The editor refused the edit.");
    }
    throw new Error(TEXT_CHANGED);
  }

  /** Throws unless the numbers of the level and of its objects mean what they did on `seen`. */
  private async checkSameLevel(uri: string, level: number, seen: Board | undefined): Promise<void> {
    const now = await this.server.request<Board | null>("levelsmith/board", { uri, inView: true });
    const isSame =
      now?.level === level &&
      now.levels === seen?.levels &&
      JSON.stringify(now.objects) === JSON.stringify(seen.objects);
    if (!isSame) throw new Error(TEXT_CHANGED);
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    const done = this.queue.then(step);
    this.queue = Promise.allSettled([done]);
    return done;
  }
}

function planArrangement(arrangement: Arrangement, { inView, levels }: Levels): Plan {
  const plan = (change: Change, after: number): Plan => ({
    change,
    levels: { before: inView, after },
  });
  switch (arrangement) {
    case "add":
    case "duplicate":
      return plan({ arrange: arrangement }, inView + 1);
    case "remove":
      return plan({ arrange: arrangement }, Math.max(1, Math.min(inView, levels.length - 1)));
    case "earlier":
      if (inView === 1) throw new Error("This is the first level already.");
      return plan({ moveTo: inView - 1 }, inView - 1);
    case "later":
      if (inView === levels.length) throw new Error("This is the last level already.");
      return plan({ moveTo: inView + 1 }, inView + 1);
  }
}

export function textEditsOf({ changes = {}, documentChanges = [] }: WorkspaceEdit): TextEdit[] {
  const versioned = documentChanges.flatMap((change) =>
    TextDocumentEdit.is(change) ? change.edits.filter((edit) => TextEdit.is(edit)) : [],
  );
  return [...Object.values(changes).flat(), ...versioned];
}
