import type { LevelList } from "../../src/panel/messages";
import type { Cells, LevelSummary } from "../../src/panel/protocol";
import { call } from "../host";

/** How many pictures are kept. The oldest go first. */
const CAPACITY = 200;

/** Fetches the pictures of levels, each only once for as long as its key stays the same. */
export class PictureCache {
  /** The cells by file and picture key. They are null for a level that cannot be drawn. */
  private readonly pictures = new Map<string, Cells | null>();
  private isFetching = false;
  /** The list for which a request brought nothing new. It is not asked for again. */
  private exhausted: LevelList | undefined;

  constructor(private readonly onArrival: () => void) {}

  /** Returns a level's picture, or undefined if it has not been fetched. */
  get(uri: string, { pictureKey }: LevelSummary): Cells | null | undefined {
    return this.pictures.get(`${uri} ${pictureKey}`);
  }

  /** Fetches the missing pictures of these levels. It does nothing while a request is in flight. */
  fetch(list: LevelList, levels: readonly LevelSummary[]): void {
    const { uri } = list;
    const isMissing = (level: LevelSummary): boolean => this.get(uri, level) === undefined;
    const missing = levels.filter(isMissing);
    if (this.isFetching || missing.length === 0 || list === this.exhausted) return;
    this.isFetching = true;
    const numbers = missing.map(({ level }) => level);
    void call("pictures", { uri, levels: numbers })
      .then(
        (answer) => {
          for (const level of answer.levels) {
            if (numbers.includes(level.level)) this.store(uri, level);
          }
        },
        // The header already says that the server has stopped, and a new list follows its start.
        () => undefined,
      )
      .then(() => {
        if (missing.every(isMissing)) this.exhausted = list;
        this.isFetching = false;
        this.onArrival();
      });
  }

  private store(uri: string, { pictureKey, cells }: LevelSummary): void {
    this.pictures.set(`${uri} ${pictureKey}`, cells);
    const [oldest] = this.pictures.keys();
    if (oldest !== undefined && this.pictures.size > CAPACITY) this.pictures.delete(oldest);
  }
}
