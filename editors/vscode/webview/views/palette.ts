import type { Brush } from "../../src/panel/protocol";
import { button, markChosen, withArrowNavigation } from "../controls";
import { changeDetector, html, setAttributes } from "../dom";
import { thumbnail } from "../drawing/tiles";

/** Lists the tiles that can be painted. The selected one is the brush. */
export class Palette {
  readonly element = withArrowNavigation(
    html("div", { class: "palette", role: "radiogroup", "aria-label": "Tiles" }),
  );
  private readonly changed = changeDetector();
  private readonly buttons = new Map<Brush, HTMLElement>();
  brush: Brush | undefined;

  update(brushes: readonly Brush[]): void {
    if (!this.changed(brushes)) return;
    this.buttons.clear();
    for (const brush of brushes) {
      const name = html("span", {}, brush.name);
      const choice = button(() => this.choose(brush.character), thumbnail([[brush.sprites]]), name);
      const title = `${brush.name} (${brush.character === " " ? "space" : brush.character})`;
      this.buttons.set(brush, setAttributes(choice, { role: "radio", class: "quiet", title }));
    }
    this.element.replaceChildren(...this.buttons.values());
    if (!this.choose(this.brush?.character)) this.choose(brushes[0]?.character);
  }

  /** Selects the tile that is written with `character`, and returns whether there is one. */
  choose(character: string | undefined): boolean {
    const chosen = [...this.buttons.keys()].find((brush) => brush.character === character);
    if (!chosen) return false;
    this.brush = chosen;
    for (const [brush, choice] of this.buttons)
      markChosen(choice, "aria-checked", brush === chosen);
    return true;
  }
}
