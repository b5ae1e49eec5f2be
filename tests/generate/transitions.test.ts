import { expect, test } from "vitest";
import { PARTS, project } from "./support.js";

const workflow = (imports: string, flow: string) => `${imports}

@Workflow({
  name: "desk",
  version: "1",
  flow: [
${flow}
  ],
})
export class Desk {}
`;

test("a chain takes an action and a router, and loses the import that it no longer needs", async () => {
  const { succeed, read } = project({
    "src/parts.ts": PARTS,
    "src/desk.ts": workflow(
      `import { chain, Workflow } from "agboss";\nimport { Ask, Done, Editor, Writer } from "./parts.js";`,
      "    chain(Ask, Writer, Editor, Done),",
    ),
  });

  await succeed("g", "action", "audit", "--after", "writer");
  await succeed("g", "router", "last", "--after", "editor");
  await succeed("g", "router", "first");

  expect(read("src/actions/audit.action.ts")).toContain("@WorkflowAction(");
  expect(read("src/desk.ts")).toContain(`import { Ask, Editor, Writer } from "./parts.js";`);
  expect(read("src/desk.ts")).toContain(`
    chain(Ask, FirstRouter),
    from(FirstRouter).routes(),
    chain(Writer, AuditAction, Editor, LastRouter),
    from(LastRouter).routes(),
  ],`);
});

test("an agent returns to a router as the others do, and --after splits a fan-in", async () => {
  const { succeed, read } = project({
    "src/parts.ts": PARTS,
    "src/main.ts": `import { Router } from "agboss";
import { Done, Editor, Writer } from "./parts.js";

@Router({ name: "main", model: "local/small", maxVisits: 3, routes: [Writer, Editor, Done] })
export class Main {}
`,
    "src/desk.ts": workflow(
      `import { from, Workflow } from "agboss";\nimport { Main } from "./main.js";\nimport { Ask, Editor, Writer } from "./parts.js";`,
      "    from(Ask).next(Main),\n    from(Main).routes(), // decides\n    from(Writer, Editor).next(Main),",
    ),
  });

  await succeed("g", "agent", "legal");
  await succeed("g", "action", "audit", "--after", "writer-agent");

  expect(read("src/main.ts")).toContain("routes: [Writer, Editor, Done, LegalAgent]");
  expect(read("src/desk.ts")).toContain(`
    from(Main).routes(), // decides
    from(LegalAgent).next(Main),
    from(Editor).next(Main),
    from(Writer).next(AuditAction),
    from(AuditAction).next(Main),
  ],`);
});

test("--after the end of a branch stays in the branch, and without it a step follows the join", async () => {
  const { run, succeed, read } = project({
    "src/parts.ts": PARTS,
    "src/desk.ts": workflow(
      `import { from, Workflow } from "agboss";\nimport { Ask, Done, Editor, Writer } from "./parts.js";`,
      "    from(Ask).nextParallel(Writer, Editor),\n    from(Writer /* drafts */, Editor).join(Done),",
    ),
  });

  await succeed("g", "action", "audit", "--after", "writer");
  expect(await succeed("g", "action", "log")).toContain("after the join and before done-workflow-finish");
  expect((await run("g", "router", "gate", "--after", "editor")).stderr).toContain(
    "inside a parallel launch",
  );

  expect(read("src/desk.ts")).toContain(`
    from(AuditAction, Editor).join(LogAction),
    from(LogAction).next(Done),
    from(Writer /* drafts */).next(AuditAction),
  ],`);
});

test("comments beside a node stay with it", async () => {
  const { succeed, read } = project({
    "src/parts.ts": PARTS,
    "src/desk.ts": workflow(
      `import { catchError, chain, from, Workflow } from "agboss";\nimport { Ask, Done, Editor, Writer } from "./parts.js";`,
      "    chain(Ask, /* first */ Writer),\n    catchError(Writer).next(Editor),\n    from(/* w */ Writer, /* e */ Editor).next(Done),",
    ),
  });

  await succeed("g", "action", "audit", "--after", "ask");
  await succeed("g", "action", "log", "--after", "writer");

  expect(read("src/desk.ts")).toContain("chain(Ask, AuditAction, /* first */ Writer)");
  expect(read("src/desk.ts")).toContain(
    "from(/* e */ Editor).next(Done),\n    from(/* w */ Writer).next(LogAction),",
  );
});
