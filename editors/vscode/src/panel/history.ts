/** The levels that were in view before and after one of the board's edits. */
export interface LevelChange {
  readonly before: number;
  readonly after: number;
}

/** One change that can be undone. */
export interface Step {
  readonly before: string;
  readonly after: string;
  /** Only the board's own edits have this. */
  readonly levels?: LevelChange;
  /** The line that was typed on, if the change was to one line. */
  readonly line?: number;
}

export type Direction = "undo" | "redo";

/** Old steps are dropped beyond these limits, because each step holds a whole text. */
const [MAX_STEPS, MAX_CHARACTERS] = [1000, 32 * 1024 * 1024];

/**
 * The texts that a document has had, for the board's Undo and Redo. VS Code can undo only in the
 * editor that has the focus, so the board undoes by making an edit that leads to an earlier text.
 *
 * Every change is recorded, whoever makes it. One that leads to the text before or after counts as
 * an undo or a redo, so this history stays in step with the editor's.
 */
export class History {
  private readonly done: Step[] = [];
  private undone: Step[] = [];

  constructor(private text: string) {}

  /** Returns the step that Undo or Redo would take, if there is one. */
  next(direction: Direction): Step | undefined {
    return (direction === "undo" ? this.done : this.undone).at(-1);
  }

  /** Records a change that is not a new edit by the board. Typing on one line is one step. */
  record(text: string, line?: number): void {
    if (text === this.text) return;
    const [last, next] = [this.next("undo"), this.next("redo")];
    if (last?.before === text) {
      this.move("undo");
    } else if (next?.after === text) {
      this.move("redo");
    } else if (line !== undefined && line === last?.line && !next) {
      this.done.pop();
      this.add({ ...last, after: text });
    } else {
      this.add({ before: this.text, after: text, line });
    }
  }

  /** Records a new edit by the board. It is a step even if it happens to reverse the last one. */
  recordEdit(text: string, levels: LevelChange): void {
    if (text !== this.text) this.add({ before: this.text, after: text, levels });
  }

  /** Records that the text has become that of the next step in this direction. */
  move(direction: Direction): void {
    const isUndo = direction === "undo";
    const step = (isUndo ? this.done : this.undone).pop();
    if (!step) return;
    (isUndo ? this.undone : this.done).push(step);
    this.text = isUndo ? step.before : step.after;
  }

  private add(step: Step): void {
    this.done.push(step);
    this.undone = [];
    this.text = step.after;
    const limit = Math.min(MAX_STEPS, Math.ceil(MAX_CHARACTERS / (step.after.length + 1)));
    this.done.splice(0, this.done.length - limit);
  }
}
