import type { CancellationToken } from "vscode";
import { LanguageClient, type MessageSignature } from "vscode-languageclient/node";

/** A request can overtake a restart and be refused, which is nothing to tell the user about. */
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
