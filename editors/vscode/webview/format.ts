export function pluralised(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const MOVES: Record<string, { name: string; sign: string }> = {
  U: { name: "up", sign: "↑" },
  D: { name: "down", sign: "↓" },
  L: { name: "left", sign: "←" },
  R: { name: "right", sign: "→" },
  X: { name: "action", sign: "✕" },
  ".": { name: "wait", sign: "·" },
};

export function moveName(letter: string): string {
  return MOVES[letter]?.name ?? letter;
}

export function moveSymbol(letter: string): string {
  return MOVES[letter]?.sign ?? letter;
}
