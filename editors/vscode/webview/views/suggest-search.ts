import type { Calls, Found, LevelRef, SuggestionStatus } from "../../src/panel/messages";
import { call, LatestCall, onHostEvent } from "../host";
import { showError } from "../toast";

const STOPPED = "Stopped. These are the best so far.";
const STOPPED_EMPTY = "Stopped before anything was found.";

export type SearchRequest = Omit<Calls["suggest"][0], "token">;

/** A search's request, and its best results so far. */
export interface Outcome extends Found {
  readonly request: SearchRequest;
}

/** Runs one search at a time, and holds the results of the last. */
export class Search {
  private readonly latestCall = new LatestCall();
  /** The running search, as it was before it had found anything. */
  private running: Outcome | undefined;
  /** The last list that was sent. It comes back if the next search is refused. */
  private last: Outcome | undefined;
  status: SuggestionStatus = "stale";

  constructor(private readonly onChange: () => void) {
    onHostEvent((event) => {
      if (event.kind === "suggestionStatus") this.status = event.suggestionStatus;
      else if (event.kind === "suggested") this.receive(event.found);
      else return;
      onChange();
    });
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  outcomeFor({ uri, level }: LevelRef): Outcome | undefined {
    const { outcome } = this;
    return outcome?.request.uri === uri && outcome.request.level === level ? outcome : undefined;
  }

  start(request: SearchRequest): void {
    const [signal, token] = [this.latestCall.nextSignal(), crypto.randomUUID()];
    this.running = { request, token, summary: "", results: [] };
    this.onChange();
    call("suggest", { ...request, token }, signal)
      .then((found) => this.receive(found), showError)
      .finally(() => {
        if (!signal.aborted) this.running = undefined;
        this.onChange();
      });
  }

  /** Ends the search if it still runs, and keeps these of its results, or else the best so far. */
  stop(kept?: Found["results"]): void {
    const { outcome } = this;
    if (!outcome) return;
    const results = kept ?? outcome.results;
    const stopped = results.length > 0 ? STOPPED : STOPPED_EMPTY;
    this.last = { ...outcome, results, summary: this.running ? stopped : outcome.summary };
    this.running = undefined;
    this.latestCall.nextSignal();
    this.onChange();
  }

  private get outcome(): Outcome | undefined {
    return this.running && this.running.token !== this.last?.token ? this.running : this.last;
  }

  private receive(found: Found): void {
    if (found.token === this.running?.token) this.last = { ...this.running, ...found };
  }
}
