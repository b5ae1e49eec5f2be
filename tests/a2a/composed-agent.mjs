import { AgentError, defineAgent, ErrorCodes, serveStdio } from "agboss/agentcompose";

const text = (words) => [{ kind: "text", text: words }];
let cancels = 0;

export const agent = defineAgent({
  descriptor: {
    id: "dev.example.counter",
    name: "Counter",
    version: "1.0.0",
    capabilities: [{ id: "count", description: "Counts." }],
    configSchema: { type: "object", properties: { step: { type: "integer", default: 1 } } },
  },
  async handle([goal], ctx) {
    if (goal.kind === "json") {
      ctx.progress(50, "Counting");
      return [{ kind: "json", json: { count: goal.json.count + ctx.config.step } }];
    }
    switch (goal.text) {
      case "ask": {
        ctx.message({ kind: "text", text: "Thinking" });
        const [first] = await ctx.requestInput(text("First?"));
        const [second] = await ctx.requestInput(text("Second?"));
        return text(`${first?.text} and ${second?.text}`);
      }
      case "wait":
        ctx.progress(0, "Waiting");
        return new Promise(() => ctx.signal.addEventListener("abort", () => cancels++));
      case "die":
        return process.exit(3);
      case "about":
        return [{ kind: "json", json: { cancels, pid: process.pid, greeting: process.env.GREETING } }];
      default:
        throw new AgentError(ErrorCodes.InvalidGoal, "Out of paper");
    }
  },
});

if (process.argv.includes("--stdio")) serveStdio(agent);
