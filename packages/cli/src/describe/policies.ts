import {
  type ApplicationPart,
  exclusionsOf,
  type Masking,
  policiesOf,
  type WorkflowPart,
} from "@agboss/core";
import type { BuiltProject } from "../project/built-project.js";
import type { PolicyDescription } from "./description.js";

const VERBS: Readonly<Record<Masking["action"], string>> = {
  kind: "replaces",
  part: "hides part of",
  token: "tokenises",
  block: "blocks",
};

export function describePolicies(
  project: BuiltProject,
  workflow: WorkflowPart,
  application: ApplicationPart | undefined,
): PolicyDescription[] | undefined {
  const nodes = workflow.graph.nodes.flatMap((node) =>
    node.kind === "launch" ? [] : [{ name: node.name, part: project.part(node.component) }],
  );
  const inherited = [application ?? {}, workflow].flatMap(policiesOf);
  const ids = new Set([
    ...inherited,
    ...nodes.flatMap(({ part }) => [...policiesOf(part), ...exclusionsOf(part)]),
  ]);
  const described = [...ids].map((id) => {
    const { name, rules } = project.partOfKind(id, "piiPolicy");
    const among = (listOf: typeof policiesOf): string[] | undefined => {
      const names = nodes.filter(({ part }) => listOf(part).includes(id)).map((node) => node.name);
      return names.length > 0 ? names : undefined;
    };
    return {
      name,
      rules,
      only: inherited.includes(id) ? undefined : among(policiesOf),
      except: among(exclusionsOf),
    };
  });
  return described.length > 0 ? described : undefined;
}

export function policyText({ name, rules, only, except }: PolicyDescription): string {
  const effects = Object.entries(VERBS).flatMap(([action, verb]) => {
    const kinds = rules.filter(({ masking }) => masking.action === action).map(({ kind }) => kind);
    return kinds.length > 0 ? [`${verb} ${kinds.join(", ")}`] : [];
  });
  const where =
    (only ? ` for ${only.join(", ")}` : "") + (except ? `, but not for ${except.join(", ")}` : "");
  return `PII policy ${name}${where}: ${effects.join("; ")}`;
}
