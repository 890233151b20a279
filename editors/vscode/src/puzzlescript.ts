// Recognises PuzzleScript games that are saved with a generic extension: `.txt` or `.ps`.

const HEADER =
  /^[ \t\uFEFF]*(objects|legend|sounds|collisionlayers|rules|winconditions|levels)[ \t]*(?:\(|$)/gim;
/** The fewest section headers that a game can have. The server ignores a file with fewer. */
const MIN_SECTIONS = 4;

export function hasGenericExtension(path: string): boolean {
  return /\.(?:txt|ps)$/i.test(path);
}

/**
 * Whether the text has a game's section headers. One must be COLLISIONLAYERS or WINCONDITIONS,
 * because design notes can have ordinary words such as "Objects", "Rules" and "Levels" as headers
 * too.
 */
export function hasSections(text: string): boolean {
  const sections = new Set([...text.matchAll(HEADER)].map(([, name = ""]) => name.toLowerCase()));
  const hasDistinctiveHeader = sections.has("collisionlayers") || sections.has("winconditions");
  return hasDistinctiveHeader && sections.size >= MIN_SECTIONS;
}
