// Runs the grammars in VS Code's own tokenizer.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const require = createRequire(import.meta.url);
const { grammars } = require("../../package.json").contributes;

await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) =>
    require(`../../../../${grammars.find(({ scopeName }) => scopeName === scope).path}`),
});

export async function loadGrammar(name) {
  const grammar = await registry.loadGrammar(`source.levelsmith.${name}`);

  /** Each token of `text` with its innermost scope. */
  function tokens(text) {
    let state = textmate.INITIAL;
    return text.split("\n").flatMap((line) => {
      const result = grammar.tokenizeLine(line, state);
      state = result.ruleStack;
      return result.tokens.map(({ startIndex, endIndex, scopes }) => ({
        text: line.slice(startIndex, endIndex),
        scope: scopes.at(-1),
      }));
    });
  }

  /** The text of all tokens whose scope starts with `prefix`. */
  function scoped(prefix, text) {
    return tokens(text)
      .filter(({ scope }) => scope.startsWith(prefix))
      .map((token) => token.text);
  }

  return { tokens, scoped };
}
