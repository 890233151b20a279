/** The server refuses larger files. */
export const MAX_BYTES = 4 * 1024 * 1024;
