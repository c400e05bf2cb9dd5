// Holds the page to the oldest browsers that it promises to work in. What they lack comes from MDN's
// compatibility data, and for syntax from esbuild's.
//   node oldest-browsers.js FILE.js... FILE.css... FILE.html...

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

// The modules are under the build folder, and only `require` looks in NODE_PATH.
const require = createRequire(import.meta.url);
const load = (name) => import(pathToFileURL(require.resolve(name)));
const data = require("@mdn/browser-compat-data");
const css = require("css-tree");
const esbuild = require("esbuild");
const { API } = await load("typescript/sync");
const ast = await load("typescript/ast/is");

const OLDEST = { safari_ios: 14, chrome: 86, chrome_android: 86, webview_android: 86 };
const TARGET = [`ios${OLDEST.safari_ios}`, `chrome${OLDEST.chrome}`];

/** Without these the page looks plainer, and works all the same. */
const HARMLESS = new Set([
  "css.properties.accent-color",
  "css.properties.cursor",
  "css.properties.font-family.ui-monospace",
  "css.properties.resize",
  "css.properties.scroll-padding-bottom",
  "css.properties.user-select.all",
  "css.selectors.focus-visible",
]);

const faults = new Set();

function isIn(browser, { support }, prefix) {
  return [support[browser] ?? []].flat().some((entry) => {
    const since = Number.parseFloat(String(entry.version_added).replace("≤", ""));
    const isPlain = !entry.flags && !entry.alternative_name && entry.prefix === prefix;
    return isPlain && since <= OLDEST[browser] && !(entry.version_removed <= OLDEST[browser]);
  });
}

function entryAt(path) {
  return path.split(".").reduce((part, name) => part?.[name], data)?.__compat;
}

/** The oldest browsers that lack a feature, such as "api.BroadcastChannel". */
function lacking(path, prefixes = [undefined]) {
  const entry = entryAt(path);
  if (!entry || HARMLESS.has(path)) return [];
  return Object.keys(OLDEST).filter((browser) => !prefixes.some((p) => isIn(browser, entry, p)));
}

function check(place, path, prefixes) {
  const browsers = lacking(path, prefixes).map((browser) => `${browser} ${OLDEST[browser]}`);
  if (browsers.length > 0) faults.add(`${place}: ${path} is not in ${browsers.join(", ")}`);
}

/** esbuild rewrites whatever its target cannot parse, so the two results must be the same. */
function checkSyntax(file) {
  // The oldest browsers have these three. esbuild shuns them for faults in rare forms, and for
  // Unicode's newest scripts.
  const rare = ["destructuring", "optional-chain", "regexp-unicode-property-escapes"];
  const supported = Object.fromEntries(rare.map((feature) => [feature, true]));
  const options = { sourcefile: file, supported };
  const lines = (target) =>
    esbuild.transformSync(readFileSync(file, "utf8"), { ...options, target }).code.split("\n");
  const kept = new Set(lines(TARGET));
  const changed = lines("esnext").find((line) => !kept.has(line));
  if (changed) faults.add(`${file}: this syntax is too new for ${TARGET}: ${changed.trim()}`);
}

/** Where the data may list a member of a type. It knows no mixins, and no read-only twins. */
function pathsOf(type, member) {
  const owner = type.replace(/^Readonly|Constructor$/g, "").replace(/^\w+\d+Array$/, "TypedArray");
  const names = [member, `${member}_static`];
  return ["api", "javascript.builtins"].flatMap((top) => names.map((n) => `${top}.${owner}.${n}`));
}

/** The types tell `text.at()` from a method of our own that has the same name. */
function checkInterfaces(files) {
  const api = new API({ cwd: process.cwd() });
  const options = { allowJs: true, checkJs: true, strict: true, noEmit: true, types: [] };
  const program = api.createProgram(
    files.map((file) => resolve(file)),
    options,
  );
  const { checker } = program.getProject();
  const isBuiltIn = (symbol) => symbol?.declarations.some(({ path }) => path.endsWith(".d.ts"));

  function namesOf(type) {
    if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(namesOf);
    const symbol = checker.getApparentType(type).getSymbol();
    if (!isBuiltIn(symbol)) return [];
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return [symbol.name, ...bases.flatMap(namesOf)];
  }

  function featuresOf(node) {
    if (!ast.isIdentifier(node) || !isBuiltIn(checker.getSymbolAtLocation(node))) return [];
    const { parent, text } = node;
    if (ast.isPropertyAccessExpression(parent) && parent.name === node) {
      const types = namesOf(checker.getTypeAtLocation(parent.expression));
      const owners = [...types, parent.expression.text ?? ""];
      const own = owners.flatMap((type) => pathsOf(type, text)).find(entryAt);
      return own ? [own] : [`api.${text}`];
    }
    const global = [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`];
    return ast.isNewExpression(parent) ? [...global, ...pathsOf(text, text)] : global;
  }

  for (const file of files) {
    const source = program.getSourceFile(resolve(file));
    const visit = (node) => {
      for (const path of featuresOf(node)) {
        check(`${file}:${source.text.slice(0, node.end).split("\n").length}`, path);
      }
      node.forEachChild(visit);
    };
    visit(source);
  }
  api.close();
}

/** The data lists a newer unit by its own name, or in the description of a group of units. */
function unitPath(unit) {
  const [name] =
    Object.entries(data.css.types.length).find(
      ([key, part]) => key === unit || part.__compat?.description?.includes(`<code>${unit}</code>`),
    ) ?? [];
  return `css.types.length.${name}`;
}

function valuePaths({ property, value }) {
  const paths = [];
  css.walk(value, ({ type, name, unit }) => {
    if (type === "Identifier") paths.push(`css.properties.${property}.${name}`);
    if (type === "Function") paths.push(`css.types.${name}`, `css.types.color.${name}`);
    if (type === "Dimension") paths.push(unitPath(unit));
  });
  return paths;
}

/** A property may need its prefixed twin beside it. */
function checkBlock(file, block) {
  const declarations = block.children.toArray().filter(({ type }) => type === "Declaration");
  const has = (property) => declarations.some((other) => other.property === property);
  for (const declaration of declarations) {
    const { property, loc } = declaration;
    const place = `${file}:${loc.start.line}`;
    const prefixes = has(`-webkit-${property}`) ? [undefined, "-webkit-"] : [undefined];
    check(place, `css.properties.${property}`, prefixes);
    if (HARMLESS.has(`css.properties.${property}`)) continue;
    for (const path of valuePaths(declaration)) check(place, path, prefixes);
  }
}

function checkStyles(file) {
  const options = { positions: true, parseCustomProperty: true };
  css.walk(css.parse(readFileSync(file, "utf8"), options), function (node) {
    const place = `${file}:${node.loc?.start.line}`;
    // What stands under @supports is skipped by a browser that lacks it.
    if (node.type === "Atrule" && node.name === "supports") return css.walk.skip;
    if (node.type === "Atrule") check(place, `css.at-rules.${node.name}`);
    if (node.type === "Feature") check(place, `css.at-rules.media.${node.name}`);
    if (node.type === "FeatureRange") check(place, "css.at-rules.media.range_syntax");
    if (node.type === "Rule" && this.rule) check(place, "css.selectors.nesting");
    if (node.type === "Block") checkBlock(file, node);
    if (node.type.startsWith("Pseudo")) check(place, `css.selectors.${node.name}`);
    if (node.type === "PseudoClassSelector" && node.name === "not") {
      if (node.children.first.children.size > 1) check(place, "css.selectors.not.selector_list");
    }
  });
}

function checkElements(file) {
  for (const [, name] of readFileSync(file, "utf8").matchAll(/<(\w+)/g)) {
    check(file, `html.elements.${name}`);
  }
}

const given = (ending) => process.argv.slice(2).filter((file) => file.endsWith(ending));
given(".js").forEach(checkSyntax);
checkInterfaces(given(".js"));
given(".css").forEach(checkStyles);
given(".html").forEach(checkElements);
for (const fault of faults) console.error(fault);
process.exitCode = faults.size > 0 ? 1 : 0;
