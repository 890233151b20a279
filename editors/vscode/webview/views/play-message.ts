import type { Board } from "../../src/panel/protocol";
import { html, setText } from "../dom";

/** Shows one of the game's messages over the board, in the game's colours. */
export class MessageBox {
  private readonly text = html("p", { role: "alert" });
  private readonly prompt = html("small");
  readonly element = html("div", { class: "game-message", hidden: "" }, this.text, this.prompt);

  constructor(onClick: () => void) {
    this.element.addEventListener("click", onClick);
  }

  /** Shows `message`, with `prompt` to say what the action key will do. */
  show({ textColour }: Board, message: string, prompt: string): void {
    this.element.style.setProperty("--game-text", textColour);
    this.element.hidden = false;
    setText(this.text, message);
    setText(this.prompt, prompt);
  }

  hide(): void {
    this.element.hidden = true;
    setText(this.text, "");
  }
}
