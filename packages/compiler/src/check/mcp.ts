import type { ComponentId } from "@agboss/core";
import type { Findings, Report } from "../diagnostics/finding.js";
import { type ComponentOf, type Components, spanOf } from "../model/component.js";
import type { ProgramModel } from "../model/program.js";
import { type Module, runnablesOf, workflowsIn } from "../model/references.js";
import type { Span } from "../model/span.js";
import { reportNamesakes } from "./namesakes.js";

/** The rules of the MCP servers in one app. That each is listed at all is checked with the other dependencies. */
export function checkServers(root: Module, { components }: ProgramModel, findings: Findings): void {
  const modules = [...new Set([root, ...workflowsIn(root, components)])];
  const report = findings.reporterFor(root.part.id);
  const servers = serversOf(modules, components);
  if (servers.length === 0) return;
  checkNames(root, servers, report);
  if (modules.some(({ broken }) => broken)) return;

  const provides = (among: readonly ComponentOf<"service">[], id: ComponentId): boolean =>
    among.some(({ part }) => part.id === id || part.ancestors.includes(id));
  for (const workflow of workflowsIn(root, components)) {
    const around = modules.filter((one) => workflowsIn(one, components).includes(workflow));
    const inScope = serversOf(around, components);
    for (const consumer of runnablesOf(workflow.part, components)) {
      consumer.part.deps.forEach(({ id, name }, index) => {
        if (!provides(servers, id) || provides(inScope, id)) return;
        const home = workflow.published ? root : workflow;
        const span = consumer.published ? spanOf(home, "mcp") : spanOf(consumer, `deps.${index}`);
        reportUnlisted(`${consumer.part.className} depends on ${name}`, name, home, span, report);
      });
    }
  }
}

export function reportUnlisted(
  needs: string,
  server: string,
  home: Module,
  span: Span,
  report: Report,
): void {
  const { className } = home.part;
  report("mcp.unlisted-server", span, `${needs}, which is not in the \`mcp\` of ${className}.`, {
    related: [{ span: spanOf(home, "mcp"), message: `${className} could list it here.` }],
    fix: `Add ${server} to \`mcp\` of ${className}.`,
  });
}

function serversOf(modules: readonly Module[], components: Components): ComponentOf<"service">[] {
  const ids = new Set(modules.flatMap(({ part }) => part.mcp ?? []));
  return [...ids].flatMap((id) => components.ofKind(id, "service") ?? []);
}

function checkNames(root: Module, servers: readonly ComponentOf<"service">[], report: Report): void {
  reportNamesakes(root, report, "mcp.duplicate-name", servers, ({ part }) => part.mcp?.name);
}
