import * as vscode from "vscode";

export const SECTION = "levelsmith";
export const PATH_SETTING = `${SECTION}.server.path`;
export const SHOW_PATH_SETTING = `${SECTION}.showPath`;
export const TRACE_SETTING = `${SECTION}.trace.server`;

/** The server's share of the settings. Unset values stay null, which leaves levelsmith.toml in charge. */
export function serverSettings(): Record<string, unknown> {
  const settings = vscode.workspace.getConfiguration(SECTION);
  return { ice: settings.get("ice"), puzzlescript: settings.get("puzzlescript") };
}

/** The setting has machine scope, so a workspace never gets to choose the program that runs. */
export function serverPath(): string {
  return vscode.workspace.getConfiguration().get<string | null>(PATH_SETTING)?.trim() ?? "";
}

export function isPathShown(): boolean {
  return vscode.workspace.getConfiguration().get(SHOW_PATH_SETTING, true);
}

/** A workspace's value would hide the user's, so that one is changed if it is set. */
export async function togglePath(): Promise<void> {
  const settings = vscode.workspace.getConfiguration();
  const isUserSetting = settings.inspect(SHOW_PATH_SETTING)?.workspaceValue === undefined;
  await settings.update(SHOW_PATH_SETTING, !isPathShown(), isUserSetting);
}

export function isTracing(): boolean {
  return vscode.workspace.getConfiguration().get(TRACE_SETTING) !== "off";
}
