// The words and signs for a level's verdict and findings. No two of them differ only in colour.
import type { LevelSummary } from "../../src/panel/protocol";
import type { Icon } from "../controls";

export interface Condition {
  readonly id: LevelSummary["status"] | "error" | "warning";
  readonly title: string;
  readonly icon: Icon;
}

/** All that can be said of a level, the most serious first. */
export const CONDITIONS: readonly Condition[] = [
  { id: "unsolvable", title: "Unsolvable", icon: "close" },
  { id: "unplayable", title: "Unplayable", icon: "blocked" },
  { id: "error", title: "Errors", icon: "error" },
  { id: "warning", title: "Warnings", icon: "warning" },
  { id: "unknown", title: "Unknown", icon: "question" },
  { id: "solving", title: "Solving", icon: "waiting" },
  { id: "solved", title: "Solved", icon: "check" },
];

export function isIn({ status, severity }: LevelSummary, { id }: Condition): boolean {
  return id === status || id === severity;
}
