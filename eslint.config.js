import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build", "typings"] },
  js.configs.recommended,
  { files: ["desktop/**"], languageOptions: { globals: globals.browser } },
  { files: ["desktop/**/worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["host_tests/**"], languageOptions: { globals: globals.node } },
];
