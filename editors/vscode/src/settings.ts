import * as vscode from "vscode";

export const SECTION = "levelsmith";
export const PATH_SETTING = `${SECTION}.server.path`;
export const SHOW_PATH_SETTING = `${SECTION}.showPath`;
export const TRACE_SETTING = `${SECTION}.trace.server`;

/**
 * Returns the settings that are sent to the server. Unset values stay null, so that levelsmith.toml
 * decides them.
 */
export function serverSettings(): Record<string, unknown> {
  const settings = vscode.workspace.getConfiguration(SECTION);
  return { ice: settings.get("ice"), puzzlescript: settings.get("puzzlescript") };
}

/**
 * Returns the configured server path, or "". The setting has machine scope, so a workspace can
 * never choose the program that runs.
 */
export function serverPath(): string {
  return vscode.workspace.getConfiguration().get<string | null>(PATH_SETTING)?.trim() ?? "";
}

export function isPathShown(): boolean {
  return vscode.workspace.getConfiguration().get(SHOW_PATH_SETTING, true);
}

/**
 * Shows or hides the solution path. Changes the workspace's value if there is one, because it
 * overrides the user's.
 */
export async function togglePath(): Promise<void> {
  const settings = vscode.workspace.getConfiguration();
  const isUserSetting = settings.inspect(SHOW_PATH_SETTING)?.workspaceValue === undefined;
  await settings.update(SHOW_PATH_SETTING, !isPathShown(), isUserSetting);
}

export function isTracing(): boolean {
  return vscode.workspace.getConfiguration().get(TRACE_SETTING) !== "off";
}
