// Drives the packed extension and the real server in real VS Code. A window takes a long time to
// start, so the suites share one: each is a function that takes the session.
import { after, before, describe } from "node:test";
import { analysis } from "./editor/analysis.mjs";
import { authoring } from "./editor/authoring.mjs";
import { colours } from "./editor/colours.mjs";
import { debugging } from "./editor/debugging.mjs";
import { edits } from "./editor/edits.mjs";
import { ice } from "./editor/ice.mjs";
import { kitchen } from "./editor/kitchen.mjs";
import { languages } from "./editor/languages.mjs";
import { layers } from "./editor/layers.mjs";
import { firstStart, lifecycle } from "./editor/lifecycle.mjs";
import { mending } from "./editor/mending.mjs";
import { paint } from "./editor/paint.mjs";
import { panel } from "./editor/panel.mjs";
import { picture } from "./editor/picture.mjs";
import { play } from "./editor/play.mjs";
import { puzzlescript } from "./editor/puzzlescript.mjs";
import { searching } from "./editor/searching.mjs";
import { settings } from "./editor/settings.mjs";
import { strip } from "./editor/strip.mjs";
import { suggest } from "./editor/suggest.mjs";
import { view } from "./editor/view.mjs";
import { Session } from "./harness/session.mjs";

describe("VS Code", () => {
  const session = new Session();
  before(() =>
    session.start({
      settings: {
        "files.trimTrailingWhitespace": true,
        "[levelsmith-ice]": {
          "editor.codeActionsOnSave": { "source.fixAll.levelsmith": "explicit" },
        },
      },
      workspaceSettings: {
        "levelsmith.server.path": session.sandbox.installServer("planted", "workspace"),
      },
    }),
  );
  after(() => session.stop());

  // This one needs a window that has not yet seen a level. The others run in any order.
  describe("first start", () => firstStart(session));
  describe("ice levels", () => ice(session));
  describe("kitchens", () => kitchen(session));
  describe("authoring", () => authoring(session));
  describe("PuzzleScript", () => puzzlescript(session));
  describe("the board panel", () => {
    after(() => session.panel.close());
    describe("looking", () => panel(session));
    describe("the picture", () => picture(session));
    describe("analysing", () => analysis(session));
    describe("painting", () => paint(session));
    describe("painting by layer", () => layers(session));
    describe("the level in view", () => view(session));
    describe("edits", () => edits(session));
    describe("the strip of levels", () => strip(session));
    describe("playing", () => play(session));
    describe("debugging", () => debugging(session));
    describe("suggesting", () => suggest(session));
    describe("searching for suggestions", () => searching(session));
    describe("mending", () => mending(session));
  });
  describe("language modes", () => languages(session));
  describe("colours", () => colours(session));
  describe("settings", () => settings(session));
  describe("the server's life", () => lifecycle(session));
});
