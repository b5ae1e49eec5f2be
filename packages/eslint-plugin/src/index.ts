import { compiles } from "./rules/compiles.js";
import { noComponentState } from "./rules/no-component-state.js";

// These types describe only what a configuration file needs, so that they hold without ESLint's own.

export interface LintRule {
  create(context: unknown): Record<string, (node: unknown) => void>;
}

export interface LintConfig {
  name: string;
  files: string[];
  plugins: { agboss: Omit<LintPlugin, "configs"> };
  rules: Record<string, "error">;
}

export interface LintPlugin {
  meta: { name: string; namespace: string };
  rules: Record<"compiles" | "no-component-state", LintRule>;
  configs: { recommended: LintConfig };
}

const plugin: Omit<LintPlugin, "configs"> = {
  meta: { name: "agboss/eslint", namespace: "agboss" },
  rules: {
    compiles: compiles as unknown as LintRule,
    "no-component-state": noComponentState as unknown as LintRule,
  },
};

const recommended: LintConfig = {
  name: "agboss/recommended",
  files: ["**/*.ts", "**/*.tsx", "**/*.mts", "**/*.cts"],
  plugins: { agboss: plugin },
  rules: { "agboss/no-component-state": "error" },
};

// ESLint refuses two objects under one plugin name, so the preset holds the very object that is exported.
const agboss: LintPlugin = Object.assign(plugin, { configs: { recommended } });

export default agboss;
