// A fake server that holds every inlay hint request, and refuses it once `shutdown` arrives. It
// creates the file that its first argument names when such a request is waiting.
import fs from "node:fs";
import { createMessageConnection, ErrorCodes, ResponseError } from "vscode-jsonrpc/node";

const connection = createMessageConnection(process.stdin, process.stdout);
const waiting = [];
connection.onRequest("initialize", () => ({ capabilities: { inlayHintProvider: true } }));
connection.onRequest("textDocument/inlayHint", () => {
  fs.writeFileSync(process.argv[2], "");
  return new Promise((answer) => waiting.push(answer));
});
connection.onRequest("shutdown", () => {
  for (const answer of waiting) answer(new ResponseError(ErrorCodes.InvalidRequest, "Too late"));
  return new Promise((answer) => setTimeout(answer, 200, null));
});
connection.onNotification("exit", () => process.exit());
connection.onClose(() => process.exit());
connection.listen();
