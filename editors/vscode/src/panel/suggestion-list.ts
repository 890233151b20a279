import { applyEdits, type TextEdit, withPlainBreaks } from "../text-edits";
import { textEditsOf } from "./edit-service";
import type { Adopted, ListedSuggestion, SuggestionStatus } from "./messages";
import type { EditableSuggestion } from "./protocol";

const CANNOT_JOIN =
  "This cannot join the suggestion that is in the text, because of their new legend lines. " +
  "Undo that one, or suggest again.";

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
    const { title, description, brings, cells, changed } = result;
    const { length, effort, effort_is_bound, challenge } = result;
    const key = JSON.stringify(cells);
    const id = this.ids.get(key) ?? this.results.length;
    this.ids.set(key, id);
    this.results[id] = result;
    const canAdd = (result.addEdit ?? result.newFile) !== null;
    const figures = { length, effort, effort_is_bound, challenge };
    return { id, canAdd, title, description, brings, cells, changed, ...figures };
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
    const additions = added.flatMap(({ addEdit }) => textEditsOf(addEdit ?? {}));
    if (!canJoin([...applied, ...added], additions)) throw new Error(CANNOT_JOIN);
    const edits = [...applied.flatMap(({ edit }) => textEditsOf(edit)), ...additions];
    const text = applyEdits(this.original, edits);
    this.texts.set(withPlainBreaks(text), adopted);
    return text;
  }
}

/**
 * Whether results that were each made alone can be in one text. Two might give one new character
 * different meanings, and an addition that rewrites text might undo what another result does.
 */
function canJoin(results: readonly EditableSuggestion[], additions: readonly TextEdit[]): boolean {
  const withLegend = results.filter(({ legend }) => Object.keys(legend).length > 0);
  const isInsertion = ({ range: { start, end } }: TextEdit): boolean =>
    start.line === end.line && start.character === end.character;
  return results.length <= 1 || (withLegend.length <= 1 && additions.every(isInsertion));
}
