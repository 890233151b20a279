// A fake server that answers each change of a file with an edit for the version before it. It creates
// the file that its first argument names once a file is open, and writes the answers there.
import fs from "node:fs";
import { createMessageConnection } from "vscode-jsonrpc/node";

const connection = createMessageConnection(process.stdin, process.stdout);
connection.onRequest("initialize", () => ({ capabilities: { textDocumentSync: 2 } }));
connection.onNotification("textDocument/didOpen", () => fs.writeFileSync(process.argv[2], ""));
connection.onNotification("textDocument/didChange", async ({ textDocument: { uri, version } }) => {
  const start = { line: 0, character: 0 };
  const edits = [{ range: { start, end: start }, newText: "stale" }];
  const edit = { documentChanges: [{ textDocument: { uri, version: version - 1 }, edits }] };
  const answer = await connection.sendRequest("workspace/applyEdit", { edit });
  fs.writeFileSync(process.argv[2], JSON.stringify(answer));
});
connection.onRequest("shutdown", () => null);
connection.onNotification("exit", () => process.exit());
connection.onClose(() => process.exit());
connection.listen();
