import type { Change, Point } from "../../src/panel/protocol";
import { button, icon, labelled, section, setEnabled } from "../controls";
import { html, setText } from "../dom";

/** The buttons that add and remove rows and columns at the marked cell. */
export class ResizeControls {
  private readonly rowName = html("span");
  private readonly columnName = html("span");
  private readonly buttons: HTMLElement[] = [];
  readonly element = section(
    "Rows and columns",
    html(
      "div",
      { class: "resize" },
      this.rowName,
      this.button("Above", "Add a row above", ({ y }) => ({ addRow: y })),
      this.button("Below", "Add a row below", ({ y }) => ({ addRow: y + 1 })),
      this.button("Remove", "Remove the row", ({ y }) => ({ removeRow: y })),
      this.columnName,
      this.button("Left", "Add a column on the left", ({ x }) => ({ addColumn: x })),
      this.button("Right", "Add a column on the right", ({ x }) => ({ addColumn: x + 1 })),
      this.button("Remove", "Remove the column", ({ x }) => ({ removeColumn: x })),
    ),
  );
  private mark: Point | null = null;

  constructor(private readonly edit: (change: Change) => void) {}

  update(mark: Point | null, isEnabled: boolean): void {
    this.mark = mark;
    setText(this.rowName, `Row ${mark?.y ?? ""}`);
    setText(this.columnName, `Column ${mark?.x ?? ""}`);
    for (const control of this.buttons) setEnabled(control, isEnabled);
  }

  private button(text: string, label: string, change: (at: Point) => Change): HTMLElement {
    const act = (): void => {
      if (this.mark) this.edit(change(this.mark));
    };
    const control = labelled(button(act, icon(text === "Remove" ? "remove" : "add"), text), label);
    this.buttons.push(control);
    return control;
  }
}
