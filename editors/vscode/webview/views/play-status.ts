// The words that say how a run stands.
import { UNPLAYABLE } from "../../src/errors";
import type { Board, Outlook, PlayResult } from "../../src/panel/protocol";
import { capitalised, moveName, pluralised } from "../format";
import type { PlayState } from "./play-controls";
import type { Run } from "./play-run";

type Status = readonly [text: string, tone: "good" | "bad" | ""];

const OUTLOOK_TONES: Record<Outlook["status"], Status[1]> = {
  solved: "good",
  unsolvable: "bad",
  unknown: "",
};

/** Returns the move that the solver recommends, if the player asked for it and it leads to a win. */
export function hintOf({ question }: Run): string | undefined {
  const outlook = question?.wantsHint ? question.outlook : undefined;
  return outlook?.status === "solved" ? outlook.moves?.[0] : undefined;
}

export function statusOf(run: Run, board: Board, { canPlay, isLive, isPaused }: PlayState): Status {
  if (!canPlay) return [UNPLAYABLE, "bad"];
  const status = runStatus(run, board);
  if (status) return status;
  if (!isLive) return ["The game shows a message.", ""];
  if (board.tickMs === null) return ["Your move.", ""];
  if (isPaused) return ["Paused.", ""];
  return [document.hasFocus() ? "The clock is running." : "Paused until you click the board.", ""];
}

/** Returns what there is to say about the run, if anything. */
function runStatus(run: Run, board: Board): Status | undefined {
  const { result, refusal, question } = run;
  if (refusal !== undefined) return [capitalised(refusal), "bad"];
  if (result && run.isOver && run.frames.isIdle) {
    if (result.status === "lost") return [`Lost: ${result.cause ?? "the game is over"}.`, "bad"];
    const saved = board.writtenSolution === result.moves ? " Saved as the solution." : "";
    const moves = pluralised(result.moves.length, "move");
    return [`Won in ${moves}${againstPar(result)}.${saved}`, "good"];
  }
  if (!question) return run.isAtCheckpoint ? ["Checkpoint saved.", "good"] : undefined;
  const [hint, { outlook }] = [hintOf(run), question];
  if (hint) return [`Hint: ${moveName(hint)}.`, "good"];
  if (!outlook) return ["Solving from here…", ""];
  return [capitalised(outlook.text), OUTLOOK_TONES[outlook.status]];
}

function againstPar({ moves, par }: PlayResult): string {
  if (par === null) return "";
  const over = moves.length - par;
  return over === 0 ? ", on par" : `, ${Math.abs(over)} ${over > 0 ? "over" : "under"} par`;
}
