import type { Board } from "../../src/panel/protocol";

/** The server's input characters, besides the directions U, D, L and R. */
export const KEY = { action: "X", wait: ".", undo: "Z", restart: "!" } as const;

/** Maps keyboard keys, in lower case, to the server's input characters. */
export const KEYBOARD: Record<string, string> = {
  ...{ arrowup: "U", arrowdown: "D", arrowleft: "L", arrowright: "R" },
  ...{ w: "U", s: "D", a: "L", d: "R" },
  ...{ x: KEY.action, " ": KEY.action, enter: KEY.action, ".": KEY.wait },
  ...{ z: KEY.undo, backspace: KEY.undo, r: KEY.restart },
};

const CONTROLS = ["action", "wait", "undo", "restart"] as const;
const KEY_NAMES = { action: "X", wait: ".", undo: "Z", restart: "R" };

/** Whether the game has any use for an input character. */
export function takesKey({ controls }: Board, key: string): boolean {
  return CONTROLS.every((control) => controls[control] || KEY[control] !== key);
}

/** Lists the keys that work in this game, as text for `help`. No line breaks after a key. */
export function describeKeys({ controls, tickMs, ruleLines }: Board): string {
  const keys = [
    ...CONTROLS.filter((name) => controls[name]).map(
      (name) => `\`${KEY_NAMES[name]}\`\u00a0${name}`,
    ),
    ...(tickMs === null ? [] : ["`P`\u00a0pause"]),
    "`H`\u00a0hint",
    ...(ruleLines ? ["`T`\u00a0trace", "`Y`\u00a0why not"] : []),
  ];
  return `Arrows or \`WASD\` move. ${keys.join(", ")}.`;
}
