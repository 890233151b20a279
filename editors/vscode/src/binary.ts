import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { PATH_SETTING } from "./settings";

const PROGRAM = "levelsmith";
const VERSION_TIMEOUT_MS = 20_000;

export interface Binary {
  readonly path: string;
  /** Such as `levelsmith 0.1.0`. */
  readonly version: string;
}

/**
 * Finds the server binary: at the configured path, else bundled with the extension, else on PATH.
 * The messages of its errors are written for the user.
 */
export async function findBinary(configured: string, extensionPath: string): Promise<Binary> {
  const path = configured ? await findConfigured(configured) : await findDefault(extensionPath);
  return { path, version: await readVersion(path) };
}

async function findConfigured(configured: string): Promise<string> {
  const command = /^~[/\\]/.test(configured) ? join(homedir(), configured.slice(2)) : configured;
  if (!isAbsolute(command) && basename(command) !== command) {
    throw new Error(`${PATH_SETTING} is the relative path "${configured}". Give the full path.`);
  }
  const path = await findProgram(command);
  if (path) return path;
  throw new Error(
    `${PATH_SETTING} is "${configured}", but no such program was found. Correct or clear the setting.`,
  );
}

async function findDefault(extensionPath: string): Promise<string> {
  const bundled = join(extensionPath, "server", PROGRAM);
  const path = (await findProgram(bundled)) ?? (await findProgram(PROGRAM));
  if (path) return path;
  throw new Error(
    "Levels cannot be checked, because the levelsmith program is not on PATH. " +
      `Run "cargo install --locked --path ." in a clone of levelsmith, or set ${PATH_SETTING}.`,
  );
}

/** Resolves a command to an executable's path, or null. On Windows this adds `.exe`. */
function findProgram(command: string): Promise<string | null> {
  return which(command, { nothrow: true });
}

/**
 * Runs `--version` to check that the program is levelsmith. A wrong program would otherwise show up
 * as a series of crashes, or as a start that never ends.
 */
async function readVersion(path: string): Promise<string> {
  const wrongProgram = (reason: string): Error =>
    new Error(`${path} is not a working levelsmith: ${reason}. Check ${PATH_SETTING}.`);
  const { stdout } = await promisify(execFile)(path, ["--version"], {
    timeout: VERSION_TIMEOUT_MS,
  }).catch((error: unknown) => {
    throw wrongProgram(String(error).trim());
  });
  const version = stdout.split("\n", 1).join().trim();
  if (!version.startsWith(`${PROGRAM} `)) throw wrongProgram(`its version is "${version}"`);
  return version;
}
