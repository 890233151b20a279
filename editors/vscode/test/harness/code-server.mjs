import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { EXTENSION } from "./sandbox.mjs";
import { eventually } from "./wait.mjs";

const run = promisify(execFile);

/** Packs the extension, installs it in a fresh code-server, and serves that on a free port. */
export async function startCodeServer(sandbox) {
  const program = await findTool("CODE_SERVER", "code-server");
  const folders = [
    ...["--user-data-dir", sandbox.path("user-data")],
    ...["--extensions-dir", sandbox.path("extensions")],
  ];
  const env = {
    HOME: sandbox.path("home"),
    // Put code-server's folder on PATH, because its launcher runs the first node that it finds and
    // needs its own. Leave out the user's PATH, which may hold a levelsmith.
    PATH: [sandbox.path("bin"), dirname(program), "/usr/bin", "/bin"].join(":"),
    // Keeps VS Code from replacing PATH with a login shell's.
    VSCODE_CLI: "1",
    EXTENSIONS_GALLERY: "{}",
  };

  const vsix = sandbox.path("levelsmith.vsix");
  await run(process.execPath, ["scripts/package.mjs", "--out", vsix], { cwd: EXTENSION });
  await run(program, [...folders, "--install-extension", vsix], { env });

  const child = spawn(
    program,
    [
      ...folders,
      ...["--bind-addr", "127.0.0.1:0", "--auth", "none"],
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-getting-started-override",
      "--disable-proxy",
    ],
    { env, detached: true, stdio: ["ignore", "pipe", "pipe"] },
  );
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));

  // Kill code-server on exit. It is in its own process group, so it would outlive an interrupted
  // run.
  const kill = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
  };
  process.once("exit", kill);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  const exited = once(child, "exit");
  const stop = async () => {
    kill();
    await exited;
  };

  try {
    const url = await eventually(() => {
      const listening = /HTTP server listening on (\S+)\s/.exec(output);
      if (!listening) throw new Error(`code-server did not start:\n${output}`);
      return new URL(listening[1]);
    });
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export async function findTool(variable, name) {
  const path = await which(process.env[variable] ?? name, { nothrow: true });
  if (path) return path;
  throw new Error(`${name} was not found. Run .ci/vscode, which installs it, or set ${variable}.`);
}
