import js from "@eslint/js";

// tsc knows the browser's globals, and reports any name that is not defined.
export default [
  js.configs.recommended,
  { languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
  { files: ["*.mjs"], languageOptions: { sourceType: "module" } },
];
