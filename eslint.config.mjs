import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "results/"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // A page joins these into one script, so each names what it takes from the others.
    files: ["analysis/page/web/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      // Users' text must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
