// Recognises kitchen levels and recipe books, which no file name gives away.
import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { MAX_BYTES } from "./limits";
import { type Entries, topLevelEntries } from "./yaml";

const BOOK_NAMES = ["recipes.yaml", "recipes.yml"];

/** Whether a file's own text shows it to be a level or a book. */
export function looksLikeKitchen(path: string, entries: Entries): boolean {
  return BOOK_NAMES.includes(basename(path)) ? hasRecipes(entries) : isLevel(entries);
}

/** Whether a file is a book, or is below one. The search ends at `root`, the workspace folder. */
export async function isInCampaign(
  path: string,
  entries: Entries,
  root: string | undefined,
): Promise<boolean> {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const isRepository = existsSync(join(folder, ".git"));
    const book = BOOK_NAMES.map((name) => join(folder, name)).find(existsSync);
    if (book) {
      // A repository's root has workflows and settings below it too.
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

/** A file that cannot be read has none. */
async function readEntries(path: string): Promise<Entries> {
  const file = await stat(path).catch(() => undefined);
  const isReadable = file?.isFile() && file.size <= MAX_BYTES;
  return topLevelEntries(isReadable ? await readFile(path, "utf8").catch(() => "") : "");
}
