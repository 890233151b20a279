// Packs the extension: npm run package -- [--out FILE.vsix] [--server BINARY] [--target PLATFORM]
//
// The package is put together in a scratch folder, so that the grammars and the licences keep
// their one copy at the repository's root.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const EXTENSION = fileURLToPath(new URL("..", import.meta.url));
const REPOSITORY = join(EXTENSION, "../..");

const { values: options } = parseArgs({
  options: { out: { type: "string" }, server: { type: "string" }, target: { type: "string" } },
});
const stagingDir = await mkdtemp(join(tmpdir(), "levelsmith-vsix-"));
try {
  await Promise.all([bundleCode(), bundleWebview(), copyAssets(), joinLicences()]);
  if (options.server) await bundleServer(options.server);
  await createVSIX({
    cwd: stagingDir,
    packagePath: resolve(options.out ?? join(EXTENSION, "levelsmith.vsix")),
    target: options.target,
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  await rm(stagingDir, { recursive: true });
}

/** @returns {Promise<void>} */
async function bundleCode() {
  await build({
    entryPoints: [join(EXTENSION, "src/extension.ts")],
    outfile: join(stagingDir, "extension.js"),
    bundle: true,
    minify: true,
    keepNames: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
}

/** @returns {Promise<void>} */
async function bundleWebview() {
  await build({
    entryPoints: ["main.ts", "styles/main.css"].map((name) => join(EXTENSION, "webview", name)),
    entryNames: "[name]",
    outdir: join(stagingDir, "webview"),
    bundle: true,
    minify: true,
    target: "es2022",
  });
}

/** @returns {Promise<void>} */
async function copyAssets() {
  for (const name of ["package.json", "README.md", "languages"]) {
    await cp(join(EXTENSION, name), join(stagingDir, name), { recursive: true });
  }
  await cp(join(REPOSITORY, "syntaxes"), join(stagingDir, "syntaxes"), { recursive: true });
  // There is nothing to leave out, but vsce warns unless it is told so.
  await writeFile(join(stagingDir, ".vscodeignore"), "");
}

/**
 * Joins the licences into one file, because a package can have only one.
 * @returns {Promise<void>}
 */
async function joinLicences() {
  const names = (await readdir(REPOSITORY)).filter((name) => name.startsWith("LICENSE-"));
  const texts = await Promise.all(names.map((name) => readFile(join(REPOSITORY, name), "utf8")));
  const choice = "levelsmith is offered under MIT or Apache-2.0, at your choice.\n";
  await writeFile(join(stagingDir, "LICENSE.txt"), [choice, ...texts].join("\n"));
}

/**
 * @param {string} binary
 * @returns {Promise<void>}
 */
async function bundleServer(binary) {
  const name = extname(binary) === ".exe" ? "levelsmith.exe" : "levelsmith";
  await cp(binary, join(stagingDir, "server", name), { dereference: true });
}
