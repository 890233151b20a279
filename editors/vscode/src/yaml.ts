/**
 * Maps each top-level key to all the text between its colon and the next key. Both are in lower
 * case.
 */
export type Entries = ReadonlyMap<string, string>;

/**
 * Reads a file's top-level entries. This is just enough YAML parsing to decide whether to start the
 * server for it.
 */
export function topLevelEntries(text: string): Entries {
  const plain = text
    .replace(/^\uFEFF/, "")
    .replace(/(?<!\S)#.*/g, "")
    .toLowerCase();
  const keys = [...plain.matchAll(/^["']?(\w+)["']?[ \t]*:/gm)];
  return new Map(
    keys.map(({ 0: head, 1: key = "", index }, n) => [
      key,
      plain.slice(index + head.length, keys[n + 1]?.index).trim(),
    ]),
  );
}
