import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { REPOSITORY, tempProject } from "../support/project.js";

const USER = `
import { a2aBinding } from "agboss/a2a";
import { type Binding, createMcpService, mcpBinding } from "agboss/mcp";

export const bindings = [mcpBinding(), await a2aBinding()];
export const connect = createMcpService(undefined as never).connectStdio;
export const hasNoMembers: [Extract<keyof Binding, string>] extends [never] ? true : false = true;
// @ts-expect-error Only agboss makes bindings.
export const own: Binding = {};
`;

test("the types of agboss/mcp and agboss/a2a need none of Node's, and show nothing of a binding", () => {
  const project = tempProject({ "user.ts": USER });
  const program = ts.createProgram([project.path("user.ts")], {
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.es2023.d.ts", "lib.webworker.d.ts"],
    types: [],
    strict: true,
    declaration: true,
    skipDefaultLibCheck: true,
  });

  const faults = ts.getPreEmitDiagnostics(program);
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
  const files = program.getSourceFiles();
  expect(files.map(({ fileName }) => fileName).filter((name) => name.includes("@types/node"))).toEqual([]);
  expect(files.some(({ text }) => text.includes("class WorkflowService"))).toBe(false);
});

// A user's own declarations could not name such a type, since no chunk can be imported.
test("no entry takes a type from a shared chunk without exporting it", () => {
  const dist = join(REPOSITORY, "dist");
  const taken = readdirSync(dist)
    .filter((file) => file.endsWith(".d.ts"))
    .flatMap((file) => {
      const text = readFileSync(join(dist, file), "utf8");
      const namesIn = (lists: RegExp) =>
        [...text.matchAll(lists)].flatMap(([, list]) =>
          list.split(",").map((one) => one.trim().split(" ").at(-1)),
        );
      const exported = namesIn(/^export (?:type )?\{(.*)\}/gm);
      return namesIn(/^import \{(.*)\} from '\.\/chunks\//gm).map((name) => ({
        file,
        name,
        isExported: exported.includes(name),
      }));
    });

  expect(taken).not.toEqual([]);
  expect(taken.filter(({ isExported }) => !isExported)).toEqual([]);
});
