import * as vscode from "vscode";
import type { LevelFocus } from "../focus";
import type { Server } from "../server";
import { Bridge } from "./bridge";
import { pageHtml } from "./page";

const VIEW_TYPE = "levelsmith.board";

/** Opens and restores the board panel. A window has at most one. */
export class BoardPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private bridge: Bridge | undefined;
  private readonly serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: (panel) => {
      if (this.panel) panel.dispose();
      else this.attach(panel);
      return Promise.resolve();
    },
  });

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly focus: LevelFocus,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  dispose(): void {
    this.serializer.dispose();
  }

  /** The document that the board shows, if the board is the active editor. */
  activeDocument(): vscode.TextDocument | undefined {
    return this.panel?.active ? this.bridge?.document : undefined;
  }

  /** Opens the panel or brings it to the front, and returns its bridge. */
  open(): Bridge {
    if (this.panel && this.bridge) {
      this.panel.reveal();
      return this.bridge;
    }
    // Keep the webview alive while hidden, so that a game in progress and a list of suggestions
    // survive a switch to another tab.
    const options = { retainContextWhenHidden: true };
    return this.attach(
      vscode.window.createWebviewPanel(VIEW_TYPE, "Board", vscode.ViewColumn.Beside, options),
    );
  }

  private attach(panel: vscode.WebviewPanel): Bridge {
    this.panel = panel;
    const folder = vscode.Uri.joinPath(this.context.extensionUri, "webview");
    const bridge = new Bridge(panel, this.server, this.focus, this.context.globalState, this.log);
    this.bridge = bridge;
    panel.webview.options = { enableScripts: true, localResourceRoots: [folder] };
    panel.webview.html = pageHtml(panel.webview, folder);
    panel.onDidDispose(() => {
      bridge.dispose();
      this.panel = this.bridge = undefined;
    });
    return bridge;
  }
}
