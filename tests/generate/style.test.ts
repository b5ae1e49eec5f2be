import { expect, test } from "vitest";
import { DESK, PARTS, project, STRICT } from "./support.js";

const windows = (text: string) => text.replaceAll("\n", "\r\n");

test("comments, quotes, tabs, line endings, the BOM and bare imports are kept and imitated", async () => {
  const workflow = (imports: string, step: string, providers: string) =>
    windows(`\uFEFF// Café desk
import { start, Workflow } from 'agboss'
import { WorkflowStartTextDto } from 'agboss/dto' // standard
${imports}

@Workflow({
\tname:   'desk-workflow',
\tversion: '1',
\tflow: [
\t\tstart(Ask)
\t\t\t.returns(WorkflowStartTextDto) /* the question */${step}
\t\t\t// drafts
\t\t\t.toAgent(Writer)
\t\t\t.toFinish(Done)
\t]${providers}
})
export class Desk {}
`);
  const parts = "import { Ask, Done, Writer } from './parts'";
  const { succeed, read } = project({
    "tsconfig.json": {
      ...STRICT,
      compilerOptions: { ...STRICT.compilerOptions, module: "esnext", moduleResolution: "bundler" },
    },
    "src/parts.ts": PARTS,
    "src/desk.workflow.ts": workflow(parts, "", " // one path"),
  });

  await succeed("g", "action", "audit", "--after", "ask");
  await succeed("g", "service", "mail");

  expect(read("src/desk.workflow.ts")).toBe(
    workflow(
      `import { AuditAction } from './actions/audit.action'\n${parts}\nimport { MailService } from './services/mail.service'`,
      "\n\t\t\t.toAction(AuditAction)\n\t\t\t.returns(WorkflowStartTextDto)",
      ", // one path\n\tproviders: [MailService]",
    ),
  );
  expect(read("src/services/mail.service.ts")).toBe(
    windows("import { Injectable } from 'agboss'\n\n@Injectable()\nexport class MailService {}\n"),
  );
  expect(read("src/actions/audit.action.ts")).toContain("\r\n\tname: 'audit-action',\r\n");
});

const desk = DESK["src/desk.workflow.ts"];

test.each([
  [{ module: "esnext", moduleResolution: "bundler" }, "@/parts", "./services/mail.service"],
  [{ module: "nodenext" }, "@/parts.js", "./services/mail.service.js"],
])("beside alias imports under %j, a new import ends as they do", async (options, alias, added) => {
  const { succeed, read } = project({
    ...DESK,
    "tsconfig.json": {
      ...STRICT,
      compilerOptions: { ...STRICT.compilerOptions, ...options, noEmit: true, paths: { "@/*": ["./src/*"] } },
    },
    "src/desk.workflow.ts": desk.replace("./parts.js", alias),
  });

  await succeed("g", "service", "mail");

  expect(read("src/desk.workflow.ts")).toContain(`import { MailService } from "${added}";`);
});

test.each([
  ["[Stock /* kept */]", "[Stock /* kept */, MailService]"],
  ["[Stock, /* kept */]", "[Stock, /* kept */ MailService,]"],
  ["[Stock // kept\n  ]", "[Stock, // kept\n    MailService\n  ]"],
])("a comment in %j stays with its item", async (before, after) => {
  const { succeed, read } = project({
    ...DESK,
    "src/desk.workflow.ts": desk
      .replace("{ start,", "{ Injectable, start,")
      .replace("@Workflow({", `@Injectable()\nexport class Stock {}\n\n@Workflow({\n  providers: ${before},`),
  });

  await succeed("g", "service", "mail");

  expect(read("src/desk.workflow.ts")).toContain(`providers: ${after},`);
});

test("a comment above a step goes with it behind a new router", async () => {
  const { succeed, read } = project({
    ...DESK,
    "src/desk.workflow.ts": desk.replace(
      ".toAgent(Writer)",
      " // asked\n    // drafts\n    .toAgent(Writer)",
    ),
  });

  await succeed("g", "router", "triage");

  expect(read("src/desk.workflow.ts")).toContain(` // asked
    .toRouter(TriageRouter)
    .chooseOne(
      // drafts
      route(Writer).toFinish(Done),
    )`);
});
