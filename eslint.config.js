import js from "@eslint/js";
import globals from "globals";

const PAGE = "tablectl/station/page";

/** Forbids the modules in one of the page's folders to import from some others. */
function forbidImports(folder, others) {
  const patterns = others.map((other) => `../${other}/*`);
  return {
    files: [`${PAGE}/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

export default [
  { ignores: [".*/", `${PAGE}/vendor/`] },
  js.configs.recommended,
  {
    rules: {
      complexity: ["error", { max: 12, variant: "modified" }],
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      // Prettier leaves comments and templates as they are, so it cannot hold them to its width.
      "max-len": ["error", 100],
      "no-multi-assign": "error",
      "no-nested-ternary": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "[id.type='ArrayPattern'][init.type='ArrayExpression'], [left.type='ArrayPattern']",
          message: "Give each assignment a statement of its own.",
        },
      ],
      "no-var": "error",
      "one-var": ["error", "never"],
      "prefer-const": "error",
    },
  },
  {
    // The logic is given none of the browser's globals, which keeps it testable without one.
    files: ["tablectl/**/*.js"],
    ignores: [`${PAGE}/logic/**`],
    languageOptions: { globals: globals.browser },
  },
  forbidImports("logic", ["link", "parts", "dialogs", "views", "vendor"]),
  forbidImports("link", ["parts", "dialogs", "views", "vendor"]),
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
