import { builtInId, nameIn, type Provided } from "@agboss/core";
import type { Findings, Report } from "../diagnostics/finding.js";
import { listed } from "../diagnostics/wording.js";
import { INFRASTRUCTURE, RUN_REPOSITORIES } from "../model/built-ins.js";
import { type ComponentOf, type Components, spanOf } from "../model/component.js";
import type { ProgramModel } from "../model/program.js";
import { isUndecorated, providerOf } from "../model/references.js";

const TEMPORAL = builtInId("provideTemporal");

/** What serves a whole application is listed there, and its runs are kept in one place. */
export function checkInfrastructure({ components }: ProgramModel, findings: Findings): void {
  for (const workflow of components.own("workflow")) {
    workflow.part.providers.forEach((provided, index) => {
      const what = describeInfrastructure(provided, components);
      if (!what) return;
      findings.reporterFor(workflow.part.id)(
        "di.infrastructure-in-workflow",
        spanOf(workflow, `providers.${index}`),
        `${what}, which a workflow cannot provide.`,
        provided.as === "store" || provided.id === TEMPORAL
          ? { fix: "Move it to `@Application({ providers })`, or to the `providers` of `createApp`." }
          : {},
      );
    });
  }
  for (const application of components.own("application")) {
    const report = findings.reporterFor(application.part.id);
    checkStore(application, components, report);
    checkEngine(application, report);
  }
}

function describeInfrastructure({ id, name, as }: Provided, components: Components): string | undefined {
  if (as === "store") return "This is a store";
  if (id === TEMPORAL) return "This is an engine";
  const part = providerOf(id, components)?.part;
  if (part?.kind === "modelProvider") return `${name} is a model provider`;
  const contract = part?.ancestors.find(
    (one) => INFRASTRUCTURE.includes(one) || components.ofKind(one, "channelRole"),
  );
  return contract && `${name} extends ${nameIn(contract)}`;
}

function checkEngine(application: ComponentOf<"application">, report: Report): void {
  const { providers, className } = application.part;
  const [first, second] = providers.flatMap(({ id }, index) =>
    id === TEMPORAL ? [spanOf(application, `providers.${index}`)] : [],
  );
  if (!first || !second) return;
  report("di.conflicting-values", second, `${className} lists provideTemporal twice.`, {
    related: [{ span: first, message: "It is first listed here." }],
    fix: "List it once. An application has one task queue, on one cluster.",
  });
}

function checkStore(application: ComponentOf<"application">, components: Components, report: Report): void {
  const listings = application.part.providers.map((provided, index) => ({
    ...provided,
    span: spanOf(application, `providers.${index}`),
    contract: providerOf(provided.id, components)?.part.ancestors.find((one) =>
      RUN_REPOSITORIES.includes(one),
    ),
  }));
  const { className } = application.part;
  const [store, second] = listings.filter(({ as }) => as === "store");
  const related = store ? [{ span: store.span, message: "A store is listed here." }] : [];
  if (second) report("store.duplicate", second.span, `${className} lists a second store.`, { related });

  const own = listings.find(({ contract }) => contract);
  if (!own?.contract) return;
  const replaces = `${own.name} replaces ${nameIn(own.contract)}`;
  if (store) {
    return report("store.incomplete", own.span, `${replaces}, but ${className} also lists a store.`, {
      related,
    });
  }

  const missing = RUN_REPOSITORIES.filter((one) => !listings.some(({ contract }) => contract === one));
  // A provider that has been reported might be the one that is missing.
  const isUnsure = application.broken || listings.some((one) => isUndecorated(one, components));
  if (missing.length === 0 || isUnsure) return;
  const message = `${replaces}, but no provider of ${className} extends ${listed(missing.map(nameIn), "or")}.`;
  report("store.incomplete", own.span, message);
}
