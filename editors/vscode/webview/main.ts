import type { Shown } from "../src/panel/messages";
import { App } from "./app";
import { call, onNews } from "./host";

let app: App | undefined;
/** A board can come before the preferences do. */
let shown: Shown | null | undefined;

onNews((news) => {
  if (news.kind !== "shown") return;
  shown = news.shown;
  app?.show(shown);
});

void call("start", null).then((preferences) => {
  app = new App(preferences);
  if (shown !== undefined) app.show(shown);
});
