// This lists what the page's style sheets and scripts use that one of the oldest browsers lacks, by
// MDN's tables, and fails if there is any. It goes by names, so it misses a new use of an old one.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import * as css from "css-tree";
import ts from "typescript";

const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");

const STATIC = process.argv[2];
const OLDEST = { safari_ios: 15, safari: 15, chrome: 108, firefox: 121 }; // docs/browser.md
// The page works without these.
const OPTIONAL = [
  "css.properties.accent-color",
  "css.properties.cursor",
  "css.selectors.focus-visible", // without which the browser draws its own ring
  "css.properties.overscroll-behavior",
  "css.properties.scrollbar-color",
  // These are lacking only in a flex container.
  "css.properties.align-content.start",
  "css.properties.align-self.end",
  // A rule under `@supports not (container-type: size)` does what these must do.
  "css.at-rules.container",
  "css.properties.container",
  "css.properties.container-type",
  "css.types.length.container_query_length_units",
  // The script asks whether these are there.
  "api.Navigator.share",
  "api.Notification",
  "api.PushManager",
  "api.PushSubscription",
  "api.ServiceWorkerRegistration",
];
// The tables list these units in groups, known here by their first two letters.
const UNITS = {
  cq: "container_query_length_units",
  dv: "viewport_percentage_units_dynamic",
  lv: "viewport_percentage_units_large",
  sv: "viewport_percentage_units_small",
};

const faults = new Set();
const isOptional = (path) => OPTIONAL.some((name) => `${path}.`.startsWith(`${name}.`));

function has(browser, support) {
  return [support[browser] ?? []].flat().some((entry) => {
    const { version_added: since, prefix, alternative_name, flags } = entry;
    if (!since || prefix || alternative_name || flags) return false;
    return since.startsWith("≤") || Number.parseFloat(since) <= OLDEST[browser];
  });
}

/** Return why a feature, given by its path in the tables, may not be used, or "" if it may. */
function objection(path) {
  const support = path.split(".").reduce((table, key) => table?.[key], tables)?.__compat?.support;
  if (!support || isOptional(path)) return "";
  const lacking = Object.keys(OLDEST).filter((browser) => !has(browser, support));
  return lacking.map((browser) => `${browser} ${OLDEST[browser]}`).join(", ");
}

function check(where, paths) {
  for (const path of paths.filter(objection)) {
    faults.add(`${where}: ${path} is not in ${objection(path)}`);
  }
}

function featuresOfCss(node, property) {
  const name = typeof node.name === "string" ? node.name.toLowerCase() : "";
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${name}`];
    case "Feature":
      return [`css.at-rules.media.${name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${name}`];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return [`css.properties.${property}.${name}`];
    case "Operator":
      return property === "content" ? ["css.properties.content.alt_text"] : [];
    case "Function":
      return ["", "color.", "gradient.", "image."].map((group) => `css.types.${group}${name}`);
    case "Dimension":
      return [`css.types.length.${UNITS[node.unit.slice(0, 2)] ?? node.unit}`];
    default:
      return [];
  }
}

// A browser passes over a declaration that it cannot read, and keeps the one before it.
const hasFallback = ({ data, prev }) =>
  data.property && data.property === prev?.data.property?.replace("-webkit-", "");

function checkStyleSheet(file) {
  const sheet = css.parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  css.walk(sheet, function (node, item) {
    const isGuarded = node.type === "Atrule" && node.name === "supports";
    if (isGuarded || (item && hasFallback(item))) return css.walk.skip;
    const features = featuresOfCss(node, this.declaration?.property);
    if (this.rule && node.type === "Atrule") features.push("css.selectors.nesting");
    check(`${file}:${node.loc?.start.line}`, features);
    return node.type === "Atrule" && features.some(isOptional) ? css.walk.skip : undefined;
  });
}

/** Return the names under which the tables may list a type's members. */
function ownersOf(type, checker) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => ownersOf(part, checker));
  const apparent = checker.getApparentType(type);
  const bases = (apparent.target ?? apparent).getBaseTypes() ?? [];
  const name = apparent.symbol?.name.replace(/^Readonly|Constructor$/, "");
  const own = name?.replace(/^(?!Async).*Iterator(Object)?$/, "Iterator");
  return [own, ...bases.flatMap((base) => ownersOf(base, checker))];
}

function featuresOfScript(node, checker) {
  if (ts.isClassStaticBlockDeclaration(node)) {
    return ["javascript.classes.static.initialization_blocks"];
  }
  if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
    return ["javascript.regular_expressions.lookbehind_assertion"];
  }
  if (!ts.isIdentifier(node)) return [];
  const declared = checker.getSymbolAtLocation(node)?.declarations ?? [];
  if (!declared.some((each) => /\/lib\.[^/]*$/.test(each.getSourceFile().fileName))) return [];
  const { parent, text } = node;
  if (!(ts.isPropertyAccessExpression(parent) && parent.name === node)) {
    return [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`];
  }
  return ownersOf(checker.getTypeAtLocation(parent.expression), checker).flatMap((owner) => [
    `api.${owner}.${text}`,
    `javascript.builtins.${owner}.${text}`,
  ]).concat(`api.${parent.expression.getText()}.${text}_static`);
}

function checkScripts() {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const program = ts.createProgram(files(".js"), options);
  const checker = program.getTypeChecker();
  for (const file of files(".js")) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      const { line } = source.getLineAndCharacterOfPosition(node.getStart(source));
      check(`${file}:${line + 1}`, featuresOfScript(node, checker));
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
}

function files(ending) {
  const names = readdirSync(STATIC).filter((name) => name.endsWith(ending));
  return names.map((name) => join(STATIC, name));
}

files(".css").forEach(checkStyleSheet);
checkScripts();
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
