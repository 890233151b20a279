import type { BoardState } from "../src/panel/messages";
import { App } from "./app";
import { call, onHostEvent } from "./host";

let app: App | undefined;
/**
 * Holds the latest board until the app exists, because a board can arrive before the preferences.
 */
let state: BoardState | null | undefined;

onHostEvent((event) => {
  if (event.kind !== "state") return;
  state = event.state;
  app?.show(state);
});

void call("initialize", null).then((preferences) => {
  app = new App(preferences);
  if (state !== undefined) app.show(state);
});
