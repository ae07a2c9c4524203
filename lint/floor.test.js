// The lists come from MDN's tables, so a change in their shape could empty one unnoticed.

import assert from "node:assert/strict";
import test from "node:test";

import { ESLint } from "eslint";
import stylelint from "stylelint";

import { MESSAGE } from "./floor.js";

const eslint = new ESLint({ overrideConfigFile: "lint/eslint.config.js" });

for (const code of [
  "document.body.ariaLabel;",
  'document.querySelector(":popover-open");',
  "document.querySelector(`.pile:has(.count)`);",
  "document.body.hidePopover();",
  "Object.groupBy([], String);",
  "AbortSignal.any([]);",
  "new Set().union(new Set());",
  "requestIdleCallback(String);",
]) {
  test(code, async () => {
    const [{ messages }] = await eslint.lintText(code, { filePath: "accordion_site/static/js/sample.js" });
    assert(messages.some(({ message }) => message.includes(MESSAGE)));
  });
}

for (const code of [
  "a { --ink: light-dark(#000, #fff); }",
  "a { color: rgb(from red r g b); }",
  "a { mask: none; }",
  "a { field-sizing: content; }",
  "a { grid-template-columns: subgrid; }",
  "a { height: 3lh; }",
  "a { & b { color: red; } }",
  "a:has(b) { color: red; }",
  "a::details-content { color: red; }",
  "@media (scripting: none) { a { color: red; } }",
  "@starting-style { a { color: red; } }",
]) {
  test(code, async () => {
    const { results } = await stylelint.lint({ code, configFile: "lint/stylelint.config.js" });
    assert(results[0].warnings.some(({ text }) => text.includes(MESSAGE)));
  });
}
