import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

/**
 * Returns the webview's empty HTML page. It contains no text from a level, and its security policy
 * lets it load only its own script and style sheet.
 */
export function pageHtml(webview: vscode.Webview, folder: vscode.Uri): string {
  const nonce = randomBytes(18).toString("base64");
  const urlOf = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Board</title>
    <link rel="stylesheet" nonce="${nonce}" href="${urlOf("main.css")}">
  </head>
  <body><script nonce="${nonce}" src="${urlOf("main.js")}"></script></body>
</html>`;
}
