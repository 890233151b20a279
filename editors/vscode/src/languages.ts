import * as vscode from "vscode";
import { isInCampaign, looksLikeKitchen } from "./kitchen";
import { MAX_BYTES } from "./limits";
import { hasGenericExtension, hasSections } from "./puzzlescript";
import { type Entries, topLevelEntries } from "./yaml";

const ICE = "levelsmith-ice";
const KITCHEN = "levelsmith-kitchen";
const PUZZLESCRIPT = "puzzlescript";
const TRANSFORM = "levelsmith-transform";
/** The modes that `*.txt` and `*.ps` open in. */
const TEXT_MODES = ["plaintext", "postscript"];

/**
 * Selects the documents that are sent to the server. Old revisions in a diff view have other URI
 * schemes, so they are left out.
 */
export const LEVEL_SELECTOR = [ICE, KITCHEN, PUZZLESCRIPT, TRANSFORM].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

/**
 * Whether the server handles this document. Recipe books, whole games and transform rules count as
 * levels here.
 */
export function isLevel(document: vscode.TextDocument): boolean {
  return vscode.languages.match(LEVEL_SELECTOR, document) > 0;
}

/**
 * Whether the board can show this document. It cannot show transform rules, so their level stays
 * visible and they can be tried on it.
 */
export function hasBoard(document: vscode.TextDocument): boolean {
  return isLevel(document) && document.languageId !== TRANSFORM;
}

/**
 * Switches levels that open as plain YAML or text to their game's language mode. The mode provides
 * the colours, and in YAML it turns off the trimming of trailing spaces, which are tiles.
 */
export function detectLanguageModes(): vscode.Disposable {
  // Remember the modes that we assigned, so that we do not assign one again after the user switches
  // back.
  const assignedModes = new WeakMap<vscode.TextDocument, string>();
  // A file that we made a kitchen can still change mode: below a recipe book even an empty file is
  // a kitchen, until it says `game: ice`.
  const canChangeMode = (document: vscode.TextDocument): boolean =>
    document.languageId === (assignedModes.has(document) ? KITCHEN : "yaml");
  const assignMode = (document: vscode.TextDocument, language: string | undefined): void => {
    if (!language || language === document.languageId) return;
    assignedModes.set(document, language);
    void vscode.languages.setTextDocumentLanguage(document, language);
  };

  const detectByText = (document: vscode.TextDocument): void => {
    if (canChangeMode(document)) assignMode(document, languageByText(document));
    else if (!assignedModes.has(document) && isGameInText(document))
      assignMode(document, PUZZLESCRIPT);
  };
  // This reads the disk, so it is not done on every keystroke.
  const detectByTextOrFolder = async (document: vscode.TextDocument): Promise<void> => {
    detectByText(document);
    const isStillPlainYaml = (): boolean =>
      document.languageId === "yaml" && !document.isClosed && !assignedModes.has(document);
    if (isStillPlainYaml() && (await isDocumentInCampaign(document)) && isStillPlainYaml())
      assignMode(document, KITCHEN);
  };

  for (const document of vscode.workspace.textDocuments) void detectByTextOrFolder(document);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(detectByTextOrFolder),
    vscode.workspace.onDidSaveTextDocument(detectByTextOrFolder),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      detectByText(document);
    }),
  );
}

function languageByText(document: vscode.TextDocument): string | undefined {
  const entries = topLevelEntries(document.getText());
  if (looksLikeIce(document.fileName, entries)) return ICE;
  return looksLikeKitchen(document.fileName, entries) ? KITCHEN : undefined;
}

function looksLikeIce(path: string, entries: Entries): boolean {
  return /\.ice\.ya?ml$/i.test(path) || /^(["']?)ice\1$/.test(entries.get("game") ?? "");
}

function isGameInText(document: vscode.TextDocument): boolean {
  if (!TEXT_MODES.includes(document.languageId) || !hasGenericExtension(document.fileName))
    return false;
  // Check the size before reading the text, because this runs on each keystroke, even in huge logs.
  const length = document.offsetAt(new vscode.Position(document.lineCount, 0));
  return length <= MAX_BYTES && hasSections(document.getText());
}

async function isDocumentInCampaign(document: vscode.TextDocument): Promise<boolean> {
  if (document.uri.scheme !== "file") return false;
  const root = vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath;
  return isInCampaign(document.fileName, topLevelEntries(document.getText()), root);
}
