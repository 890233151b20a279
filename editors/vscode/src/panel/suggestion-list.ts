import { applyEdits, withPlainBreaks } from "../text-edits";
import { textEditsOf } from "./edit-service";
import type { Adopted, ListedSuggestion, SuggestionStatus } from "./messages";
import type { EditableSuggestion } from "./protocol";

const LEGENDS_DIFFER =
  "This and a suggestion that is already in the text each add to the legend. Suggest again.";

/**
 * Every result that one search has listed. Their edits are all for the text that it began with, so
 * a new text is always made from that, which lets one result replace or join another.
 */
export class SuggestionList {
  /** Indexed by id. A result stays when it drops out of the list, since the panel may still show it. */
  private readonly results: EditableSuggestion[] = [];
  private readonly ids = new Map<string, number>();
  private readonly texts = new Map<string, Adopted>();

  constructor(private readonly original: string) {
    this.texts.set(withPlainBreaks(original), { applied: null, added: [] });
  }

  /** Stores a result, and returns what the panel needs to show it. */
  record(result: EditableSuggestion): ListedSuggestion {
    const { title, description, brings, length, effort, challenge, cells, changed } = result;
    const key = JSON.stringify(cells);
    const id = this.ids.get(key) ?? this.results.length;
    this.ids.set(key, id);
    this.results[id] = result;
    const canAdd = (result.addEdit ?? result.newFile) !== null;
    return { id, canAdd, title, description, brings, length, effort, challenge, cells, changed };
  }

  get(id: number): EditableSuggestion {
    const result = this.results[id];
    if (!result) throw new Error("There is no such suggestion.");
    return result;
  }

  statusOf(text: string): SuggestionStatus {
    return this.texts.get(withPlainBreaks(text)) ?? "stale";
  }

  /** Returns the text that holds these results. From then on, `statusOf` knows it. */
  textWith(adopted: Adopted): string {
    const applied = adopted.applied === null ? [] : [this.get(adopted.applied)];
    const added = adopted.added.map((id) => this.get(id));
    // Each result picks its new characters alone, so two may give one character different meanings.
    const legends = [...applied, ...added]
      .filter(({ legend }) => Object.keys(legend).length > 0)
      .map(({ legend }) => legend);
    if (distinct(legends).length > 1) throw new Error(LEGENDS_DIFFER);

    const edits = [
      ...applied.flatMap(({ edit }) => textEditsOf(edit)),
      ...added.flatMap(({ addEdit }) => textEditsOf(addEdit ?? {})),
    ];
    const text = applyEdits(this.original, distinct(edits));
    this.texts.set(withPlainBreaks(text), adopted);
    return text;
  }
}

function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}
