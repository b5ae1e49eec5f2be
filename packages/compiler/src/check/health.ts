import type { Findings } from "../diagnostics/finding.js";
import { type Components, spanOf } from "../model/component.js";

export function checkHealthChecks(components: Components, findings: Findings): void {
  for (const module of [...components.own("application"), ...components.own("workflow")]) {
    const { part } = module;
    const report = findings.reporterFor(part.id);
    const listed = part.kind === "application" ? (part.healthChecks ?? []) : [];
    const owners = new Map<string, string>();
    part.providers.forEach(({ id, name: className }, index) => {
      const name = components.ofKind(id, "service")?.part.healthCheck?.name;
      if (!listed.includes(id)) {
        if (name === undefined) return;
        const message = `${className} is a health check, which never runs from \`providers\`.`;
        report("component.wrong-kind", spanOf(module, `providers.${index}`), message, {
          fix: "Move it to the application's `healthChecks`.",
        });
        return;
      }
      const span = spanOf(module, `healthChecks.${id}`);
      const other = name === undefined ? undefined : owners.get(name);
      if (name === undefined) {
        report(
          "health.not-a-health-check",
          span,
          `${className} is in \`healthChecks\`, but is not a @HealthCheck.`,
        );
      } else if (other) {
        report("health.duplicate-name", span, `${other} and ${className} are both named "${name}".`);
      } else {
        owners.set(name, className);
      }
    });
  }
}
