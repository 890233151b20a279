import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const EXTENSION = fileURLToPath(new URL("../..", import.meta.url));
export const REPOSITORY = join(EXTENSION, "../..");

export function example(name) {
  return fs.readFileSync(join(REPOSITORY, "examples", name), "utf8");
}

/** The scratch folder that holds an editor's home, settings and workspace. */
export class Sandbox {
  root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "levelsmith-vscode-")));

  path(name) {
    return join(this.root, name);
  }

  write(name, content, options) {
    const path = this.path(name);
    const text = typeof content === "string" ? content : JSON.stringify(content);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text, options);
    return path;
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  remove(name) {
    fs.rmSync(this.path(name), { recursive: true, force: true, maxRetries: 5 });
  }

  /** Puts the real server at `name`, behind a script that records each start under `label`. */
  installServer(name, label) {
    const script = `#!/bin/sh
if [ "$1" = lsp ]; then echo "$$ ${label}" >>'${this.path("starts")}'; fi
exec '${serverBinary()}' "$@"
`;
    return this.write(name, script, { mode: 0o755 });
  }

  /** Every server started so far, oldest first. */
  starts() {
    if (!fs.existsSync(this.path("starts"))) return [];
    return [...this.read("starts").matchAll(/^(\d+) (.+)$/gm)].map(([, pid, label]) => ({
      pid: Number(pid),
      label,
    }));
  }

  runningServers() {
    return this.starts().filter(({ pid }) => isAlive(pid));
  }
}

function serverBinary() {
  const candidates = process.env.LEVELSMITH_BIN
    ? [resolve(process.env.LEVELSMITH_BIN)]
    : ["release", "debug"].map((profile) => join(REPOSITORY, "target", profile, "levelsmith"));
  const binary = candidates.find((path) => fs.existsSync(path));
  if (binary) return binary;
  throw new Error(`No server at ${candidates.join(" or ")}. Build it, or set LEVELSMITH_BIN.`);
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
