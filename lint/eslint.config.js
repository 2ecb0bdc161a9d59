// The language by es-x, and the browser's own objects by MDN's tables.
import { createRequire } from "node:module";
import esx from "eslint-plugin-es-x";
import globals from "globals";

const { api } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const FLOOR = { safari_ios: 14.5, chrome: 84 };
const OF_A_PAGE = /^(HTML(|Dialog|Form|Input|Select|Media|Video|Canvas)Element|Element|Node|Document|Navigator|Blob|Crypto|Abort\w+|URL|URLSearchParams|Response|Storage)$/;

const since = ({ version_added: version, flags, prefix }) => (version && !flags && !prefix ? parseFloat(version.replace("≤", "")) : Infinity);
const isOld = ({ __compat: { support } }) => Object.entries(FLOOR).every(([browser, floor]) => [support[browser]].flat().some((one) => since(one) <= floor));
const membersOf = (face) => Object.entries(face).filter(([, member]) => member.__compat).map(([name, member]) => [name.replace(/_static$/, ""), isOld(member)]);

// A linter cannot tell whose member a name is, so it is refused only if no old object has one like it.
const old = new Set(Object.values(api).flatMap(membersOf).filter(([, so]) => so).map(([name]) => name));
const tooNew = new Set(Object.keys(api).filter((name) => OF_A_PAGE.test(name)).flatMap((name) => membersOf(api[name])).map(([name]) => name).filter((name) => !old.has(name)));
["role", "loading", "parse"].forEach((name) => tooNew.delete(name)); // the page's data, its words and JSON have these too
const oldGlobals = ["Intl", ...Object.keys(globals.browser)].filter((name) => [api[name] ?? api.Window[name]].every((known) => !known || isOld(known)));

export default [
  esx.configs["flat/restrict-to-es2020"],
  {
    settings: { "es-x": { aggressive: true } },
    languageOptions: { ecmaVersion: 2020, globals: Object.fromEntries(oldGlobals.map((name) => [name, "readonly"])) },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      "no-undef": "error",
      "no-unused-vars": "error",
      "no-restricted-properties": ["error", ...[...tooNew].map((property) => ({ property, message: "Not in iOS 14.5 or Chrome 84." }))],
      "es-x/no-regexp-lookbehind-assertions": "error", // older, but not in Safari
      // Arrays, and the house rules, have members of these names too.
      ...Object.fromEntries(["every", "filter", "find", "flatmap", "foreach", "map", "reduce", "some", "take"].map((name) => [`es-x/no-iterator-prototype-${name}`, ["error", { aggressive: false }]])),
    },
  },
  { files: ["**/floor.js"], languageOptions: { ecmaVersion: 3, sourceType: "script" } },
];
