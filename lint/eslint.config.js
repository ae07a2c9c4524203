import js from "@eslint/js";
import globals from "globals";

import { MESSAGE as message, lacking, tables } from "./floor.js";

const { api, css, javascript: { builtins } } = tables;

const ALLOWED = [
  "navigator.share", // The script tests for it.
  "AbortSignal.timeout", // Chrome 111 has it, and only names the error differently.
];

const everything = Object.entries({ ...api, ...builtins });

// `Object.groupBy` and `navigator.userActivation`: the object says which feature is meant.
const named = { ...api, ...builtins, document: api.Document, navigator: api.Navigator, window: api.Window };
const ofNamedObjects = Object.entries(named).flatMap(([object, table]) =>
  lacking(table)
    .map((name) => name.replace(/_static$/, ""))
    .filter((property) => !ALLOWED.includes(`${object}.${property}`))
    .map((property) => ({ object, property, message })),
);

// `pile.ariaLabel`: the object's type is unknown, so a name counts if nothing supported has it.
const lackingEverywhere = new Set(lacking(...everything.map(([, table]) => table)));
const commonTypes = /^(Node|Event|PointerEvent|KeyboardEvent|Animation|Response|(HTML\w*)?Element|Array|Map|Set|String|Promise)$/;
const ofAnyObject = lacking(...everything.filter(([name]) => commonTypes.test(name)).map(([, table]) => table))
  .filter((property) => lackingEverywhere.has(property))
  .map((property) => ({ property, message }));

const missingGlobals = [...lacking(api, builtins), ...lacking(api.Window)];
const missingSelector = `/:(${lacking(css.selectors).join("|")})(?![\\w-])/`;

export default [
  js.configs.recommended,
  {
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["accordion_site/static/js/**"],
    languageOptions: {
      ecmaVersion: 2023,
      globals: { ...globals.browser, htmx: "readonly", SwaggerUIBundle: "readonly" },
    },
    rules: {
      "no-restricted-globals": ["error", ...[...new Set(missingGlobals)].map((name) => ({ name, message }))],
      "no-restricted-properties": ["error", ...ofNamedObjects, ...ofAnyObject],
      "no-restricted-syntax": [
        "error",
        { selector: `Literal[value=${missingSelector}], TemplateElement[value.raw=${missingSelector}]`, message },
      ],
    },
  },
];
