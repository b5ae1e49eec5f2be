import { expect, test } from "vitest";
import { PARTS, project, STRICT } from "./support.js";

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
