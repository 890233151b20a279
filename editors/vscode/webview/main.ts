import type { BoardState, LevelList } from "../src/panel/messages";
import { App } from "./app";
import { call, onHostEvent } from "./host";

let app: App | undefined;
// The latest board and levels are held, because they can arrive before the preferences.
let state: BoardState | null | undefined;
let levels: LevelList | undefined;

onHostEvent((event) => {
  if (event.kind === "state") {
    state = event.state;
    app?.show(state);
  } else if (event.kind === "levels") {
    levels = event.list;
    app?.showLevels(levels);
  } else if (event.kind === "debug") {
    app?.debug(event.request);
  }
});

void call("initialize", null).then((preferences) => {
  app = new App(preferences);
  if (state !== undefined) app.show(state);
  if (levels) app.showLevels(levels);
});
