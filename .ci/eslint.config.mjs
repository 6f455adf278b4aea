import js from "@eslint/js";

const globals = { document: "readonly", navigator: "readonly", setTimeout: "readonly" };

export default [js.configs.recommended, { files: ["page.js"], languageOptions: { sourceType: "script", globals } }];
