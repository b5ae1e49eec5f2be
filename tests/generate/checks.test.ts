import { expect, test } from "vitest";
import { DESK, project } from "./support.js";

test("judges and guardrails are wired, described and counted in the bounds", async () => {
  const { succeed, read } = project({
    ...DESK,
    "src/app.ts": `import { Application, InputGuardrail } from "agboss";
import { Desk } from "./desk.workflow.js";

@InputGuardrail({ name: "app-guardrail", model: "local/small", prompt: "Is it?", threshold: 1, refusal: "No." })
export class AppGuardrail {}

@Application({ name: "shop", version: "1", workflows: [Desk], guardrails: [AppGuardrail] })
export class Shop {}
`,
  });
  await succeed("g", "judge", "complete", "--agent", "writer");
  await succeed("g", "input-guardrail", "topic-guardrail");
  await succeed("g", "output-guardrail", "tone", "--agent", "writer");
  expect(read("src/desk.workflow.ts")).toContain("guardrails: [TopicGuardrail]");

  const tree = await succeed("describe");
  expect([...tree.matchAll(/(?:guard|judge) .*/g)].flat()).toEqual([
    "guard app-guardrail (input)",
    "guard topic-guardrail (input)",
    "judge complete-judge (maxRetries 2)",
    "guard tone-output-guardrail (output)",
  ]);
  expect(tree).toContain(`${12 + 3 + 3} model calls`);
});

test("a judge mirrors a typed agent's output", async () => {
  const { succeed, read } = project({
    "src/desk.ts": `import { Agent, chain, listOf, oneOf, Workflow } from "agboss";
import { MoneyDto, PlainTextDto } from "agboss/dto";
import { Ask, Done } from "./parts.js";

@Agent({ name: "quoter", model: "local/small", prompt: "Quote.", output: oneOf(PlainTextDto, listOf(MoneyDto)) })
export class Quoter {}

@Workflow({ name: "desk", version: "1", flow: [chain(Ask, Quoter, Done)] })
export class Desk {}
`,
    "src/parts.ts": DESK["src/parts.ts"],
  });
  await succeed("g", "judge", "fair");
  expect(read("src/judges/fair.judge.ts")).toContain("reply: oneOf(PlainTextDto, listOf(MoneyDto))");
});
