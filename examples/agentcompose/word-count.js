import { setTimeout as sleep } from "node:timers/promises";
import { AgentError, defineAgent, ErrorCodes } from "agboss/agentcompose";

const textOf = (parts) => parts.flatMap((part) => (part.kind === "text" ? [part.text] : [])).join("\n");
const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export const wordCount = defineAgent({
  descriptor: {
    id: "dev.example.word-count",
    name: "Word count",
    version: "1.0.0",
    capabilities: [{ id: "count", description: "Finds the commonest words of a text." }],
    configSchema: {
      type: "object",
      additionalProperties: false,
      properties: {
        top: { type: "integer", minimum: 1, default: 3 },
        pauseMs: { type: "integer", minimum: 0, default: 0, description: "Stands in for slow work." },
      },
    },
  },

  async handle(goal, ctx) {
    if (goal.some((part) => part.kind === "file")) {
      throw new AgentError(ErrorCodes.InvalidGoal, "Send the text itself, not a file.");
    }
    let words = wordsIn(textOf(goal));
    while (words.length === 0) {
      words = wordsIn(textOf(await ctx.requestInput([{ kind: "text", text: "Which text shall I count?" }])));
      ctx.signal.throwIfAborted();
    }

    ctx.progress(50, `counting ${words.length} words`);
    await sleep(ctx.config.pauseMs, undefined, { signal: ctx.signal });
    const counts = new Map();
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    const ranked = [...counts].sort(([, a], [, b]) => b - a);

    const top = ranked.slice(0, ctx.config.top);
    for (const [word, count] of top) ctx.message({ kind: "text", text: `${word}: ${count}` });
    const bytes = Buffer.from(ranked.map((row) => `${row.join(",")}\n`).join("")).toString("base64");
    ctx.artifact([{ kind: "file", mediaType: "text/csv", bytes }], "counts.csv");
    return [{ kind: "json", json: Object.fromEntries(top) }];
  },
});
