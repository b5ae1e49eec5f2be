import { fileURLToPath } from "node:url";
import type { AgentClient, Part, TaskEvent } from "agboss/agentcompose";

export const agentFile = (name: string) => fileURLToPath(new URL(`agents/${name}.js`, import.meta.url));

export const text = (text: string): Part => ({ kind: "text", text });

/** A goal for the puppet. */
export const act = (name: string, ...rest: Part[]) => [text(name), ...rest];

export async function collect<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** A status by its state, and any other event by its type. */
export const nameOf = (event: TaskEvent) => (event.type === "status" ? event.state : event.type);

/** Reads a task's events until one of that name. */
export async function reach(client: AgentClient, id: string, name: string) {
  for await (const event of client.events(id)) if (nameOf(event) === name) return event;
  throw new Error(`The task ended without ${name}.`);
}

/** Submits a goal, and reads its events to the end. */
export async function finish(client: AgentClient, ...request: Parameters<AgentClient["submit"]>) {
  const { id } = await client.submit(...request);
  const events = await collect(client.events(id));
  const task = await client.get(id);
  const [part] = task.result?.parts ?? [];
  return { ...task, events, names: events.map(nameOf), json: part?.kind === "json" ? part.json : undefined };
}

export const jsonLines = (lines: string) =>
  lines
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
