/** Returns the words of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const UNPLAYABLE = "This level cannot be played until its errors are mended.";
