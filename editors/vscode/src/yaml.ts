/** Each top-level key, with all the text between its colon and the next key. In lower case. */
export type Entries = ReadonlyMap<string, string>;

/** Just enough reading of YAML to tell whether a file is worth starting the server for. */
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
