import {
  Action,
  Agent,
  Application,
  Channel,
  ChannelOf,
  ChannelOutcome,
  ChannelRole,
  createApp,
  PauseAnswerer,
  start,
  Tool,
  Workflow,
  WorkflowFinish,
  WorkflowPause,
  WorkflowStart,
} from "agboss";
import {
  Integer,
  ListOf,
  Text,
  WorkflowFinishTextDto,
  WorkflowPauseAnswerDto,
  WorkflowPauseQuestionDto,
  WorkflowStartTextDto,
} from "agboss/dto";
import { bearerTokens, serve } from "agboss/http";
import { ModelProvider, RetryPolicy } from "agboss/models";
import { milliseconds } from "agboss/units";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { onTestFinished } from "vitest";

/** The scripted model's next replies, and what it has been asked. */
export const model = { replies: [], requests: [] };
/** The cents of each payment that was made. */
export const paid = [];

@ModelProvider({
  name: "scripted-model-provider",
  serves: ["scripted"],
  retryPolicy: RetryPolicy.fixed({ maxAttempts: 2, delay: milliseconds(1) }),
})
export class ScriptedProvider {
  async chat(request, call) {
    model.requests.push(request);
    const reply = model.replies.shift() ?? { text: "Done." };
    return typeof reply === "function" ? reply(call) : reply;
  }
}

export class PaymentDto {
  @Integer() cents!: number;
  @Text({ sensitive: true }) card!: string;
}

@Channel({ name: "till-channel" })
export class TillChannel {
  send() {
    return ChannelOutcome.awaitReply();
  }
}

@ChannelRole({ name: "manager", approves: PaymentDto, answeredBy: PauseAnswerer.Channel })
export abstract class Manager extends ChannelOf<Manager> {}

@Channel({ name: "manager-channel" })
export class ManagerChannel extends Manager {
  async send() {
    return ChannelOutcome.awaitReply();
  }
}

@Tool({ name: "pay-tool", description: "Pays", input: PaymentDto, output: PaymentDto, channel: TillChannel })
export class PayTool {
  needsApproval({ cents }: PaymentDto) {
    return cents > 100;
  }

  run(payment: PaymentDto) {
    if (payment.cents < 0) throw new Error("The bank at 10.0.0.3 said no");
    paid.push(payment.cents);
    return payment;
  }
}

@Tool({
  name: "refund-tool",
  description: "Refunds",
  input: PaymentDto,
  output: PaymentDto,
  channel: Manager,
})
export class RefundTool {
  run(payment: PaymentDto) {
    paid.push(-payment.cents);
    return payment;
  }
}

@WorkflowPause({
  name: "ask-pause",
  description: "Asks the customer",
  input: WorkflowPauseQuestionDto,
  output: WorkflowPauseAnswerDto,
})
export class AskPause {}

@Agent({ name: "till-agent", model: "scripted", prompt: "Help.", tools: [PayTool, RefundTool, AskPause] })
export class TillAgent {}

@WorkflowStart({ name: "till-workflow-start", input: WorkflowStartTextDto })
export class TillStart {}

@WorkflowFinish({ name: "till-workflow-finish", output: WorkflowFinishTextDto })
export class TillFinish {}

@Workflow({
  name: "till-workflow",
  version: "1",
  flow: [start(TillStart).returns(WorkflowStartTextDto).toAgent(TillAgent).toFinish(TillFinish)],
})
export class TillWorkflow {}

export class TreeDto {
  @Text() name!: string;
  @ListOf(() => TreeDto, { optional: true }) children?: TreeDto[];
}

/** It names the tree after who it runs for. */
@Action({ name: "prune-action", input: { tree: TreeDto }, output: TreeDto })
export class PruneAction {
  execute({ tree }, ctx) {
    if (tree.value.name === "rotten") throw new Error(`No route to 10.0.0.3: ${new Error("inner").stack}`);
    return { name: `${tree.value.name} of ${ctx.run.owner}`, children: tree.value.children };
  }
}

@WorkflowStart({ name: "tree-workflow-start", input: TreeDto })
export class TreeStart {}

@WorkflowFinish({ name: "tree-workflow-finish", output: TreeDto })
export class TreeFinish {}

@Workflow({
  name: "tree-workflow",
  version: "1",
  flow: [start(TreeStart).returns(TreeDto).toAction(PruneAction).returns(TreeDto).toFinish(TreeFinish)],
})
export class TreeWorkflow {}

@Application({
  name: "till",
  version: "2.1.0",
  workflows: [TillWorkflow, TreeWorkflow],
  providers: [ScriptedProvider, ManagerChannel],
})
export class TillApplication {}

export const TILL = "/starts/till-workflow-start";
export const TREE = "/starts/tree-workflow-start";
export const HELLO = { input: { text: "Hello" } };
export const STREAM = { accept: "text/event-stream" };
export const ASYNC = { prefer: "respond-async" };

export const calling = (...calls: [string, object][]) => ({
  calls: calls.map(([name, args], index) => ({ id: `c${index}`, name, arguments: JSON.stringify(args) })),
});
export const pay = (cents: number): [string, object] => ["pay-tool", { cents, card: "4242-4242" }];
export const refund = (cents: number): [string, object] => ["refund-tool", { cents, card: "4242-4242" }];

/** Scripts a reply that says `before`, waits until the function returned is called, and says `after`. */
export function heldReply(before = "Hel", after = "lo") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  model.replies.push(async ({ onText }) => {
    onText(before);
    await released;
    onText(after);
    return { text: before + after };
  });
  return release;
}

export async function newApp(options = {}) {
  model.replies.length = model.requests.length = paid.length = 0;
  const app = await createApp(TillApplication, { processEnv: {}, ...options });
  onTestFinished(() => app.close({ timeout: milliseconds(0) }));
  return app;
}

/** A caller's name is their token. `twin` is another tenant's `ann`. */
export const authenticate = bearerTokens([
  { token: "ann", owner: "ann", roles: ["manager"] },
  { token: "bob", owner: "bob" },
  { token: "meg", owner: "meg", roles: ["manager"] },
  { token: "twin", owner: "ann", tenant: "other", roles: ["manager"] },
]);

export async function served(options = {}, given?) {
  const app = given ?? (await newApp());
  const errors = [];
  const server = await serve(app, { authenticate, onError: (error) => errors.push(error), ...options });
  onTestFinished(() => server.close());
  const as = (token?: string) => {
    const send = (path, init, headers) =>
      fetch(server.url + path, {
        ...init,
        headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      });
    return {
      get: (path, headers = {}) => send(path, {}, headers),
      post: (path, body?, headers = {}, signal?) =>
        send(
          path,
          { method: "POST", body: JSON.stringify(body), signal },
          { "content-type": "application/json", ...headers },
        ),
    };
  };
  return { app, server, url: server.url, errors, as, ann: as("ann"), bob: as("bob"), meg: as("meg") };
}

export const json = async (response) => (await response).json();

export async function refusal(pending) {
  const response = await pending;
  return `${response.status} ${(await response.json()).error?.code}`;
}

/** Reads server-sent events, with each one's `id` beside its data. */
export function eventsOf(response: Response) {
  const reader = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  return {
    leave: () => reader.cancel(),
    async read(isLast = (_event) => false) {
      const events = [];
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        events.push({ ...JSON.parse(next.value.data), id: next.value.id });
        if (isLast(events.at(-1))) break;
      }
      return events;
    },
  };
}

export const isToken = ({ type }) => type === "token";
