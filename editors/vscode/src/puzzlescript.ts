// Recognises the PuzzleScript games that are saved under a name that other files have too.

const HEADER =
  /^[ \t\uFEFF]*(objects|legend|sounds|collisionlayers|rules|winconditions|levels)[ \t]*(?:\(|$)/gim;
/** With fewer, the server would pass the file over. */
const MIN_SECTIONS = 4;

export function hasGenericExtension(path: string): boolean {
  return /\.(?:txt|ps)$/i.test(path);
}

/** Design notes can have "Objects", "Rules" and "Levels" too, so one header must be no word. */
export function hasSections(text: string): boolean {
  const sections = new Set([...text.matchAll(HEADER)].map(([, name = ""]) => name.toLowerCase()));
  const hasDistinctiveHeader = sections.has("collisionlayers") || sections.has("winconditions");
  return hasDistinctiveHeader && sections.size >= MIN_SECTIONS;
}
