import { check } from "agboss/compiler";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";

const range = (count: number) => Array.from({ length: count }, (_unused, index) => index);

/**
 * A row of routers, each of which may add a fact, and then a sound loop of draft, notes and redraft whose writer reads
 * whichever facts came. With `repeats`, the run can go back to gather facts again.
 */
function flowWith(count: number, { repeats = false, required = -1 } = {}) {
  const next = (index: number) => (index === count ? "Write" : `Ask${index}`);
  const facts = range(count).map(
    (index) => `f${index}: ${index === required ? `Fact${index}` : `optional(Fact${index})`}`,
  );
  const action = (name: string, options: string) =>
    `@Action({ name: "${name}", ${options} }) export class ${name} { execute() {} }`;
  const router = (name: string, routes: string) =>
    `@Router({ name: "${name}", decidedBy: DecidedBy.Code, maxVisits: 9, routes: [${routes}] }) export class ${name} { route() {} }`;
  return `// @ts-nocheck
import { Action, chain, DecidedBy, from, optional, Router, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
export class Brief {} export class Draft {} export class Notes {}
@WorkflowStart({ name: "begin", input: Brief }) export class Begin {}
@WorkflowFinish({ name: "end", output: Draft }) export class End {}
${range(count)
  .map(
    (index) =>
      `export class Fact${index} {} ${action(`Find${index}`, `output: Fact${index}`)} ${router(`Ask${index}`, `Find${index}, ${next(index + 1)}`)}`,
  )
  .join("\n")}
${action("Write", `input: { ${facts.join(", ")} }, output: Draft`)}
${action("Review", "input: { draft: Draft }, output: Notes")}
${action("Edit", "input: { draft: Draft, notes: Notes }, output: Draft")}
${router("Again", `Edit, End${repeats ? ", Ask0" : ""}`)}
@Workflow({ name: "wide", version: "1", flow: [
  from(Begin).next(Ask0), ${range(count)
    .map((index) => `from(Ask${index}).routes(), from(Find${index}).next(${next(index + 1)})`)
    .join(",\n")},
  chain(Write, Review, Again), from(Again).routes(), from(Edit).next(Review),
] }) export class Wide {}`;
}

const diagnosticsOf = (source: string) =>
  check({ project: tempProject({ "src/wide.ts": source }).directory }).diagnostics;

test("a flow with 2 ** 60 paths is proved", () => {
  expect(diagnosticsOf(flowWith(60))).toEqual([]);
});

test("a mistake among 2 ** 60 paths is found, and its path is shown by its ends", () => {
  expect(diagnosticsOf(flowWith(60, { required: 41 }))).toMatchObject([
    {
      code: "input.missing-on-path",
      message: expect.stringMatching(/`f41`.*: Begin → Ask0 → .* → … 49 more … → .* → Ask59 → Write\.$/),
    },
  ]);
});

test("a read that the search can neither confirm nor rule out is a warning", () => {
  const diagnostics = diagnosticsOf(flowWith(16, { repeats: true }));
  expect(new Set(diagnostics.map(({ code, severity }) => `${severity} ${code}`))).toEqual(
    new Set(["warning input.outdated-on-path"]),
  );
});
