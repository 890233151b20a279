import { type Icon, iconButton, setEnabled } from "../controls";
import { html, setAttributes } from "../dom";

/** What can be done in a trace, each with its button's label and its keys, in the toolbar's order. */
const COMMANDS = {
  continue: { icon: "continue", label: "Continue", keys: ["F5", "C"] },
  firstStep: { icon: "first", label: "First step", keys: ["Home"] },
  previousRule: { icon: "skipUp", label: "Previous rule", keys: ["ArrowLeft"] },
  previousStep: { icon: "up", label: "Previous step", keys: ["ArrowUp"] },
  nextStep: { icon: "down", label: "Next step", keys: ["ArrowDown", "F11"] },
  nextRule: { icon: "skipDown", label: "Next rule", keys: ["ArrowRight", "F10"] },
  lastStep: { icon: "last", label: "Last step", keys: ["End"] },
  previousMove: { icon: "previous", label: "Previous move", keys: ["PageUp"] },
  nextMove: { icon: "next", label: "Next move", keys: ["PageDown"] },
  why: { icon: "question", label: "Why didn't a rule fire?", keys: ["Y"] },
  close: { icon: "close", label: "Close the trace", keys: ["Escape", "T"] },
} satisfies Record<string, { icon: Icon; label: string; keys: string[] }>;

type Command = keyof typeof COMMANDS;
const NAMES = Object.keys(COMMANDS) as Command[];

/** What each command does now. One that is absent is disabled. */
export type Actions = Partial<Record<Command, () => void>>;

/** The buttons and the keys of an open trace. */
export class Toolbar {
  private readonly buttons = new Map(NAMES.map((name) => [name, this.buttonFor(name)]));
  readonly element = html(
    "div",
    { class: "toolbar", role: "toolbar", "aria-label": "Trace" },
    ...this.buttons.values(),
  );
  private actions: Actions | undefined;

  update(actions: Actions): void {
    this.actions = actions;
    for (const [name, control] of this.buttons) setEnabled(control, actions[name] !== undefined);
  }

  /** Runs the key's command, and returns whether it has one. */
  onKey({ key }: KeyboardEvent): boolean {
    const pressed = key.length === 1 ? key.toUpperCase() : key;
    const name = NAMES.find((candidate) => COMMANDS[candidate].keys.includes(pressed));
    if (name) this.actions?.[name]?.();
    return name !== undefined;
  }

  private buttonFor(name: Command): HTMLElement {
    const { icon, label, keys } = COMMANDS[name];
    const control = iconButton(icon, label, () => this.actions?.[name]?.());
    const title = `${label} (${keys.join(", ").replace("Arrow", "")})`;
    return setAttributes(control, { title, "data-command": name });
  }
}
