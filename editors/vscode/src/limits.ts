/** The size of the largest file that the server accepts. */
export const MAX_BYTES = 4 * 1024 * 1024;
