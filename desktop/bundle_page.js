// Bundles the page's scripts and styles for the browsers in package.json's `browserslist`.
// Usage: node bundle_page.js OUTPUT_DIRECTORY
import listTargets from "browserslist-to-esbuild";
import { buildSync } from "esbuild";

const WASM_PATH = "@micropython/micropython-webassembly-pyscript/micropython.wasm";

process.chdir(import.meta.dirname); // where browserslist starts its search for package.json
buildSync({
  absWorkingDir: `${import.meta.dirname}/leaffall_desktop/page/static`,
  entryPoints: ["./main.js", "./worker.js", "./main.css", "./manifest.json", "./*.png", WASM_PATH],
  entryNames: "[name]",
  outdir: process.argv[2],
  loader: { ".json": "copy", ".png": "copy", ".wasm": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: listTargets(),
  external: ["node:*", "fs", "path", "url"], // MicroPython imports these only under Node.js
  logOverride: { "unsupported-regexp": "error" },
});
