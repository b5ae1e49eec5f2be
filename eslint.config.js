import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import agboss from "./dist/eslint.js";

const TESTS = "**/*.test.ts";

/** Forbids the imports that match any of the patterns, and any relative path that leaves its package. */
function boundary(files, message, ...patterns) {
  const reachesAcross = {
    regex: "^(\\.\\./)+(core|compiler|runtime|adapters|agentcompose|cli|studio|testing|eslint-plugin)/src/",
    message: "Packages reach each other by name.",
  };
  return {
    files: [files],
    ignores: [TESTS],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [reachesAcross, ...patterns.map((regex) => ({ regex, message }))] },
      ],
    },
  };
}

const ANY_PACKAGE = "^[^.]";
const TYPESCRIPT = "^typescript$";
const ourPackagesBut = (...allowed) => `^(agboss($|/)|@agboss/(?!(${allowed.join("|")})($|/)))`;
const NOT_DETERMINISTIC = "The interpreter is synchronous and deterministic: ask for an effect instead.";

export default defineConfig(
  globalIgnores([
    "**/dist/",
    "**/.agboss/",
    "**/.turbo/",
    "bench/.generated/",
    "tests/docs/set-up/",
    ".ci/*/",
    ".ci/postgres/",
    ".ci/llama/",
  ]),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["**/*.{ts,tsx}"], extends: [tseslint.configs.strict] },
  {
    files: ["packages/*/src/**/*.{ts,tsx}"],
    ignores: [TESTS],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      curly: ["error", "multi-line"],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      // Readers return `expect.wrong(…)`, whose type is `undefined`, in place of a value.
      "@typescript-eslint/no-confusing-void-expression": "off",
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    rules: {
      // Components are often nothing but a decorator.
      "@typescript-eslint/no-extraneous-class": "off",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    // ts-morph builds its node classes from mixins, which this rule takes for imitations of their base class.
    files: ["packages/cli/src/generate/**"],
    rules: { "@typescript-eslint/no-unsafe-class-instance-assignment": "off" },
  },
  {
    // These are inputs for the compiler, in which a signature or an import is often the whole point.
    files: ["fixtures/diagnostics/**/*.ts"],
    rules: { "@typescript-eslint/no-unused-vars": "off", "@typescript-eslint/no-explicit-any": "off" },
  },

  boundary("packages/core/src/**", "Core imports nothing, not even Node.", ANY_PACKAGE),
  boundary(
    "packages/core/src/interpreter/**",
    "The interpreter sees the graph, handles and control facts: never the journal, a payload or a package.",
    ANY_PACKAGE,
    "^\\.\\./(?!effects/|manifest/(graph|common)\\.js$)",
  ),
  boundary(
    "packages/core/src/interpreter/*/*.ts",
    "The interpreter sees the graph, handles and control facts: never the journal, a payload or a package.",
    ANY_PACKAGE,
    "^\\.\\./\\.\\./(?!effects/|manifest/(graph|common)\\.js$)",
  ),
  boundary("packages/compiler/src/**", "The compiler imports only core.", ourPackagesBut("core")),
  boundary(
    "packages/compiler/src/{model,lower,check}/**",
    "Lowering and checking are pure functions of what was read.",
    ourPackagesBut("core"),
    TYPESCRIPT,
    "^node:",
    "/(project|emit|hosts)/",
    "/read/",
  ),
  boundary(
    "packages/runtime/src/**",
    "The runtime never imports the compiler.",
    ourPackagesBut("core"),
    TYPESCRIPT,
  ),
  boundary(
    "packages/adapters/src/**",
    "Adapters import only core, the runtime and the AgentCompose SDK.",
    ourPackagesBut("core", "runtime", "agentcompose"),
    TYPESCRIPT,
  ),
  boundary(
    "packages/agentcompose/src/**",
    "The AgentCompose SDK is also packed alone, so it imports only Node and its own dependencies.",
    "^(?!\\.|node:|(ajv|ajv-formats|eventsource-parser)($|/))",
  ),
  {
    files: ["packages/studio/src/**/*.{ts,tsx}"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "^(?!\\.|(preact|@dagrejs/dagre|@agboss/core)($|/))",
              message: "The page runs in a browser.",
            },
            { regex: "^@agboss/core", allowTypeImports: true, message: "The page takes only core's types." },
          ],
        },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXIdentifier[name='dangerouslySetInnerHTML']", message: "Text is only ever text." },
      ],
    },
  },
  boundary(
    "packages/testing/src/**",
    "The testing kit imports only core and the runtime.",
    ourPackagesBut("core", "runtime"),
    TYPESCRIPT,
  ),
  boundary(
    "packages/eslint-plugin/src/**",
    "The lint rules import only the compiler, and the types of the syntax tree.",
    "^(?!\\.|@agboss/compiler$|@typescript-eslint/utils$)",
  ),
  {
    files: ["packages/eslint-plugin/src/**"],
    // The enum of node types is not there at run time, so nodes are told apart by its strings.
    rules: { "@typescript-eslint/no-unsafe-enum-comparison": "off" },
  },
  { files: ["examples/**"], extends: [agboss.configs.recommended] },
  boundary("examples/**/*.ts", "Examples use agboss as a user would.", "^@agboss/"),
  {
    files: ["packages/core/src/interpreter/**"],
    ignores: [TESTS],
    rules: {
      "no-restricted-globals": [
        "error",
        ...["Date", "Promise", "Intl", "globalThis"].map((name) => ({ name, message: NOT_DETERMINISTIC })),
      ],
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random", message: NOT_DETERMINISTIC },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: ":function[async=true], ImportExpression", message: NOT_DETERMINISTIC },
      ],
    },
  },
);
