import stylelint from "stylelint";

import { MESSAGE as message, features, isSupported, lacking, tables } from "./floor.js";

const { properties, selectors, types, "at-rules": atRules } = tables.css;

// A browser that ignores one of these loses nothing that a player needs.
const HARMLESS = [
  "accent-color", "cursor", "forced-color-adjust", "overscroll-behavior", "resize", "scrollbar-gutter",
  "scrollbar-width", "text-size-adjust", "text-wrap", "-webkit-tap-highlight-color",
];

const missing = lacking(properties).filter((name) => !HARMLESS.includes(name));
const prefixed = missing.filter((name) => isSupported(properties[name], "-webkit-"));

const keywords = features(properties)
  .filter(([name]) => ![...missing, ...HARMLESS].includes(name))
  .map(([name, table]) => [name, lacking(table).map((word) => new RegExp(`(^|\\s)${word}(\\s|$)`))]);

const ruleName = "floor/webkit-prefix";
const webkitPrefix = stylelint.createPlugin(ruleName, () => (root, result) => {
  root.walkDecls((node) => {
    const twin = `-webkit-${node.prop}`;
    if (prefixed.includes(node.prop) && !node.parent.some(({ prop }) => prop === twin)) {
      stylelint.utils.report({ ruleName, result, node, message: `Also write ${twin}. ${message}` });
    }
  });
});

const forbid = (list) => [list, { message: (name) => `${name}: ${message}` }];

export default {
  extends: "stylelint-config-recommended",
  plugins: [webkitPrefix],
  reportNeedlessDisables: true,
  rules: {
    // It pairs selectors that never match the same element.
    "no-descending-specificity": null,
    [ruleName]: true,
    "at-rule-disallowed-list": forbid(lacking(atRules)),
    "declaration-property-value-disallowed-list": forbid({ ...Object.fromEntries(keywords), "/./": [/(?<!gradient)\(from\s/] }),
    "function-disallowed-list": forbid(lacking(types, types.color, types.image)),
    "max-nesting-depth": [0, { ignoreAtRules: ["container", "supports"], message: `Nesting: ${message}` }],
    "media-feature-name-disallowed-list": forbid(lacking(atRules.media)),
    "property-disallowed-list": forbid(missing.filter((name) => !prefixed.includes(name))),
    "selector-pseudo-class-disallowed-list": forbid(lacking(selectors)),
    "selector-pseudo-element-disallowed-list": forbid(lacking(selectors)),
    "unit-disallowed-list": forbid(lacking(types.length)),
  },
};
