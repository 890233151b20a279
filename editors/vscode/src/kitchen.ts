// Recognises kitchen levels and recipe books, which cannot be identified by file name alone.
import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { MAX_BYTES } from "./limits";
import { type Entries, topLevelEntries } from "./yaml";

const BOOK_NAMES = ["recipes.yaml", "recipes.yml"];

/** Whether a file's own text shows that it is a kitchen level or a recipe book. */
export function looksLikeKitchen(path: string, entries: Entries): boolean {
  return BOOK_NAMES.includes(basename(path)) ? hasRecipes(entries) : isLevel(entries);
}

/**
 * Whether a file is a recipe book, or is in or below a folder that has one. The search upwards ends
 * at `root`, the workspace folder.
 */
export async function isInCampaign(
  path: string,
  entries: Entries,
  root: string | undefined,
): Promise<boolean> {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const isRepository = existsSync(join(folder, ".git"));
    const book = BOOK_NAMES.map((name) => join(folder, name)).find(existsSync);
    if (book) {
      // Require a `grid` if the book is at a repository's root, because unrelated YAML such as
      // workflows and settings is below it too.
      const mayBelong = book === path || entries.has("grid") || !isRepository;
      return mayBelong && (hasRecipes(await readEntries(book)) || (await containsLevel(folder)));
    }
    if ((root ? folder === root : isRepository) || folder === dirname(folder)) return false;
  }
}

function isLevel(entries: Entries): boolean {
  return (
    entries.has("grid") && ["spawns", "orders", "target_score"].some((key) => entries.has(key))
  );
}

function hasRecipes(entries: Entries): boolean {
  const recipes = entries.get("recipes") ?? "";
  const isList = /^[-[]/.test(recipes);
  return !isList && /\b(?:steps|base_score)["']?\s*:/.test(recipes);
}

async function containsLevel(folder: string): Promise<boolean> {
  for (const name of await readdir(folder).catch(() => [])) {
    if (/\.ya?ml$/i.test(name) && isLevel(await readEntries(join(folder, name)))) return true;
  }
  return false;
}

/** Reads a file's top-level YAML entries. A file that cannot be read has none. */
async function readEntries(path: string): Promise<Entries> {
  const file = await stat(path).catch(() => undefined);
  const isReadable = file?.isFile() && file.size <= MAX_BYTES;
  return topLevelEntries(isReadable ? await readFile(path, "utf8").catch(() => "") : "");
}
