import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import browserSupport from "./tools/browser_support.js";

// What the page may use although a browser in package.json's `browserslist` lacks it.
const ALLOWED_APIS = [
  "AbortSignal.timeout", // polyfills.js adds it
  "hasBeenActive", // used only if present
  "userActivation", // used only if present
  "wakeLock", // used only if present
];
// Each is a refinement: the page is usable without it.
const ALLOWED_STYLES = [
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "cursor",
  "forced-color-adjust",
  "overflow-anchor",
  "overscroll-behavior",
  "scrollbar-gutter",
  "text-wrap",
];

export default [
  { ignores: [".venv", "build", "typings"] },
  { files: ["**/*.{js,mjs}"], ...js.configs.recommended },
  {
    files: ["desktop/**/static/*.js"],
    plugins: { browserSupport },
    languageOptions: { globals: globals.browser },
    rules: { "browserSupport/scripts": ["error", ...ALLOWED_APIS] },
  },
  {
    files: ["desktop/**/static/*.css"],
    plugins: { css, browserSupport },
    language: "css/css",
    rules: { "browserSupport/styles": ["error", ...ALLOWED_STYLES] },
  },
  { files: ["desktop/**/worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["desktop/*.js", "host_tests/**"], languageOptions: { globals: globals.node } },
];
