import assert from "node:assert/strict";
import fs from "node:fs";
import { basename, join } from "node:path";
import { it } from "node:test";
import { chromium } from "playwright-core";
import { findTool, startCodeServer } from "./code-server.mjs";
import { Panel } from "./panel.mjs";
import { EXTENSION, Sandbox } from "./sandbox.mjs";
import { eventually, TIMEOUT_MS } from "./wait.mjs";
import { Workbench } from "./workbench.mjs";

/**
 * Settings that turn off the welcome page, dialogs and downloads. The workspace stays untrusted,
 * which is the harder case.
 */
const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.untrustedFiles": "open",
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

const OFFLINE_BROWSER = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** One VS Code window on the folders `north` and `south`, with the server on its PATH. */
export class Session {
  sandbox = new Sandbox();
  workbench;
  panel;
  #codeServer;
  #browser;
  #changes = 0;

  async start({ settings = {}, workspaceSettings = {}, page: pageOptions = {} } = {}) {
    const { sandbox } = this;
    const folders = ["north", "south"];
    for (const folder of folders) fs.mkdirSync(sandbox.path(folder));
    const workspace = sandbox.write("levels.code-workspace", {
      folders: folders.map((path) => ({ path })),
      settings: workspaceSettings,
    });
    sandbox.write("user-data/User/settings.json", { ...QUIET_SETTINGS, ...settings });
    this.configure({});
    sandbox.installServer("bin/levelsmith", "PATH");

    this.#codeServer = await startCodeServer(sandbox);
    this.#browser = await chromium.launch({
      executablePath: await findTool("CHROMIUM", "chromium"),
      args: OFFLINE_BROWSER,
    });
    const page = await this.#browser.newPage({
      viewport: { width: 1280, height: 900 },
      ...pageOptions,
    });
    page.setDefaultTimeout(TIMEOUT_MS);
    const url = new URL(this.#codeServer.url);
    url.searchParams.set("workspace", workspace);
    const startup = { timeout: 3 * TIMEOUT_MS };
    await page.goto(url.href, startup);
    await page.getByRole("treeitem", { name: "south" }).waitFor(startup);
    this.workbench = new Workbench(page);
    this.panel = new Panel(this.workbench);
  }

  async stop() {
    await this.#browser?.close();
    await this.#codeServer?.stop();
    this.sandbox.remove(".");
  }

  /** Writes a file in the sandbox and opens it. Each test uses a name of its own. */
  open(name, text) {
    return this.workbench.open(this.sandbox.write(name, text));
  }

  /** Opens a new file as `open` does, and a view of the panel beside it. */
  async openBeside(name, text, view) {
    const editor = await this.open(name, text);
    await this.panel.open();
    await this.panel.root.locator(".file", { hasText: basename(name) }).waitFor();
    await this.panel.tab(view).click();
    return editor;
  }

  /** Presses Ctrl+S, and waits until the file on disk has this text. */
  async savesAs(name, text) {
    await this.panel.press("Control+s");
    await eventually(() => assert.equal(this.sandbox.read(name), text));
  }

  /** Replaces the machine's settings, which VS Code notices a moment later. */
  configure(settings) {
    this.sandbox.write("user-data/Machine/settings.json", settings);
  }

  /**
   * Applies settings and waits until the running server has them. To detect that, it adds one
   * invalid setting and waits for the server's complaint.
   */
  async configureServer(settings) {
    const clear = () => this.workbench.command("Notifications: Clear All Notifications");
    await clear();
    // Each value is new, so that VS Code sees a change even if it missed the settings in between.
    this.configure({ ...settings, "levelsmith.ice.budget.memory_mib": ++this.#changes + 0.5 });
    await this.workbench.notification(/memory_mib must be a whole number/).waitFor();
    await clear();
  }

  /** Declares a test. If it fails, a picture of the window is left in `test-results/`. */
  test(name, body) {
    it(name, async (context) => {
      try {
        await body(context);
      } catch (error) {
        const path = join(EXTENSION, "test-results", `${name.replace(/\W+/g, "-")}.png`);
        await this.workbench.page.screenshot({ path });
        throw error;
      }
    });
  }
}
