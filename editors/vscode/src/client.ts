import type { CancellationToken } from "vscode";
import { LanguageClient, type MessageSignature } from "vscode-languageclient/node";

/**
 * A language client that ignores failed requests while the server is not running. A request sent
 * during a restart can be refused, and the user does not need to see that.
 */
export class Client extends LanguageClient {
  override handleFailedRequest<Result>(
    type: MessageSignature,
    token: CancellationToken | undefined,
    error: unknown,
    fallback: Result,
    ...options: [showNotification?: boolean, throwOnCancel?: boolean]
  ): Result {
    if (!this.isRunning()) return fallback;
    return super.handleFailedRequest(type, token, error, fallback, ...options);
  }
}
