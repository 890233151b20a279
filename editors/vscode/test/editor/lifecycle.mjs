import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { EXTENSION } from "../harness/sandbox.mjs";
import { eventually } from "../harness/wait.mjs";
import { PAR, pond } from "./levels.mjs";

const RESTART = "levelsmith: Restart Server";

export function firstStart(session) {
  const labels = () => session.sandbox.starts().map(({ label }) => label);

  session.test("no server runs for other YAML or text", async () => {
    await session.open("north/notes.txt", "Objects\nLegend\nRules\nLevels\n");
    await session.open("north/workflow.yaml", "jobs:\n  test:\n    grid: [a, b]\n");
    // The log shows only once the extension is active, so by then it has seen the file.
    const log = session.workbench.page.locator('.output-view [data-uri*="levelsmith"]');
    // Retry, because a window that is still starting can drop the command.
    await eventually(async () => {
      await session.workbench.command("levelsmith: Show Log");
      await log.waitFor({ timeout: 5_000 });
    });
    await session.workbench.command("View: Toggle Panel Visibility");
    assert.deepEqual(labels(), []);
  });

  session.test("a level starts the server on PATH, not one that the workspace names", async () => {
    const editor = await session.open("north/first.ice.yaml", pond(3));
    await editor.lens("✓ 3 moves").waitFor();
    assert.deepEqual(labels(), ["PATH"]);
  });

  session.test("Restart Server restarts it with no level open", async () => {
    const { sandbox, workbench } = session;
    // Change the mode, because VS Code keeps a document open for a while after its editor closes.
    await workbench.command("Change Language Mode");
    await workbench.page.keyboard.type("plaintext");
    await workbench.page.keyboard.press("Enter");
    await workbench.languageIs("Plain Text");
    await workbench.command(RESTART);
    await eventually(() => {
      assert.deepEqual(labels(), ["PATH", "PATH"]);
      assert.deepEqual(sandbox.runningServers(), sandbox.starts().slice(1));
    });
  });
}

export function lifecycle(session) {
  const { sandbox } = session;

  /** Runs `action`, and waits until a new server from `label` is the only one. */
  async function replacesServer(label, action) {
    const before = sandbox.starts().length;
    await action();
    await eventually(() => {
      const started = sandbox.starts().slice(before);
      assert.deepEqual(
        started.map((start) => start.label),
        [label],
      );
      assert.deepEqual(sandbox.runningServers(), started);
    });
  }

  async function lensWorksIn(name) {
    const editor = await session.open(name, pond(3));
    await editor.lens("✓ 3 moves").waitFor();
    await editor.lens("Insert solution").click();
    await editor.textMatches(/^solution: RDR$/m);
  }

  const restart = () => session.workbench.command(RESTART);

  session.test("one server serves two folders, before and after a restart", async () => {
    await session.workbench.command("Notifications: Clear All Notifications");
    await lensWorksIn("north/before.ice.yaml");
    await lensWorksIn("south/before.ice.yaml");
    assert.equal(sandbox.runningServers().length, 1);

    await replacesServer("PATH", restart);
    // Check for messages first, because opening a file would dismiss them.
    assert.deepEqual(await session.workbench.notifications(), []);
    await lensWorksIn("north/after.ice.yaml");
    await lensWorksIn("south/after.ice.yaml");
  });

  /** Switches to a fake server from the harness, and waits until it has created the file `name`. */
  async function useFakeServer(name) {
    const script = `#!/bin/sh
if [ "$1" != lsp ]; then echo levelsmith 0; exit; fi
exec '${process.execPath}' '${EXTENSION}/test/harness/${name}-server.mjs' '${sandbox.path(name)}'
`;
    const path = sandbox.write(`${name}-server`, script, { mode: 0o755 });
    session.configure({ "levelsmith.server.path": path });
    await eventually(() => assert.ok(existsSync(sandbox.path(name))));
  }

  session.test("a request that a restart overtakes is dropped without a message", async () => {
    await session.open("north/late.ice.yaml", pond(3));
    await useFakeServer("late");
    await replacesServer("PATH", () => session.configure({}));
    assert.deepEqual(await session.workbench.notifications(), []);
  });

  session.test("a server's edit for an older version of the text is refused", async () => {
    const editor = await session.open("north/versioned.ice.yaml", pond(3));
    await useFakeServer("stale");
    await editor.overtype(...PAR, "4");
    await eventually(() => assert.deepEqual(JSON.parse(sandbox.read("stale")), { applied: false }));
    assert.equal(await editor.text(), pond(4));
    await replacesServer("PATH", () => session.configure({}));
  });

  session.test("a server that dies comes back", async () => {
    // A server that dies before it has answered `initialize` is a failed start, which is not retried.
    await lensWorksIn("north/alive.ice.yaml");
    await replacesServer("PATH", () => process.kill(sandbox.runningServers()[0].pid, "SIGKILL"));
    await lensWorksIn("north/revived.ice.yaml");
  });

  session.test("the setting beats a bundled server, which beats PATH", async () => {
    const installed = readdirSync(sandbox.path("extensions")).find((name) =>
      name.startsWith("levelsmith."),
    );
    const bundled = `extensions/${installed}/server/levelsmith`;
    sandbox.installServer(bundled, "bundled");
    await replacesServer("bundled", restart);

    sandbox.installServer("home/my tools/levelsmith", "setting");
    await replacesServer("setting", () =>
      session.configure({ "levelsmith.server.path": "~/my tools/levelsmith" }),
    );

    sandbox.remove(bundled);
    await replacesServer("PATH", () => session.configure({}));
  });

  session.test("a wrong path is named, with what is wrong about it", async () => {
    const imposter = sandbox.write("imposter", "#!/bin/sh\necho hello\n", { mode: 0o755 });
    for (const [path, message] of [
      [sandbox.path("nowhere"), /nowhere", but no such program was found/],
      ["./levelsmith", /is the relative path "\.\/levelsmith"/],
      [imposter, /imposter is not a working levelsmith: its version is "hello"/],
    ]) {
      // VS Code shows only three messages at a time.
      await session.workbench.command("Notifications: Clear All Notifications");
      session.configure({ "levelsmith.server.path": path });
      await session.workbench.notification(message).waitFor();
    }
    await replacesServer("PATH", () => session.configure({}));
  });

  session.test("a missing binary is explained, and Try Again finds it once installed", async () => {
    await session.workbench.command("Notifications: Clear All Notifications");
    sandbox.remove("bin/levelsmith");
    await restart();
    const message = session.workbench.notification(/not on PATH.*cargo install.*server\.path/);
    await message.waitFor();

    sandbox.installServer("bin/levelsmith", "PATH");
    await replacesServer("PATH", () => message.getByRole("button", { name: "Try Again" }).click());
    await lensWorksIn("north/installed.ice.yaml");
  });
}
