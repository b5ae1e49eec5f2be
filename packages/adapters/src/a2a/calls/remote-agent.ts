import { setMaxListeners } from "node:events";
import {
  type AnyClass,
  ApplicationStoppingError,
  checkId,
  checkOptionKeys,
  type Connection,
  type ConnectionHost,
  invalid,
  lineageOf,
  messageOf,
} from "@agboss/runtime";
import type { Content } from "../../serving/index.js";
import { Call } from "./call.js";
import { A2ARemoteError } from "./errors.js";
import { outputReaderOf } from "./output.js";
import { Settings } from "./settings.js";
import type { Transport } from "./transport.js";
import type { A2ACall, A2AInput, A2AReply, A2AStatus } from "./types.js";

const agents = new WeakMap<object, RemoteAgent>();

const OUTCOMES: Readonly<Record<Exclude<A2AStatus, "completed">, string>> = {
  "input-required": "asks for more input, which `send` can give",
  "auth-required": "asks for authorisation",
  failed: "failed",
  rejected: "rejected the task",
  cancelled: "had its task cancelled",
};

/** What stands behind an injected client, whichever protocol it speaks. */
export class RemoteAgent implements Connection {
  private readonly settings: Settings;
  private readonly closed = new AbortController();
  private readonly cleanUps = new Set<Promise<void>>();
  private transport: Transport | undefined;

  static of(client: object): RemoteAgent {
    const agent = agents.get(client);
    if (agent) return agent;
    const fault =
      "is not connected. An app connects the clients in its `providers`, after the constructors have run.";
    throw new A2ARemoteError("a2a.not-connected", client.constructor.name, fault);
  }

  constructor(
    client: object,
    private readonly host: ConnectionHost,
    private readonly transportFor: (settings: Settings) => Transport,
  ) {
    this.settings = settingsOf(client.constructor, host);
    // A test that never calls the agent needs no address.
    if (!host.standInFor) this.transport = transportFor(this.settings);
    setMaxListeners(0, this.closed.signal);
    agents.set(client, this);
  }

  open(): Promise<void> {
    return Promise.resolve();
  }

  async close(): Promise<void> {
    this.closed.abort(new ApplicationStoppingError("The app has closed."));
    await Promise.all(this.cleanUps);
    await this.transport?.close?.();
  }

  async send(input: A2AInput, options: A2ACall = {}): Promise<A2AReply> {
    return this.carry(callOf("send", input, options), options);
  }

  async execute(input: A2AInput, output: AnyClass, options: A2ACall = {}): Promise<object> {
    const { name } = this.settings;
    const { className, read } = outputReaderOf(output);
    const call = callOf("execute", input, options);
    const reply = await this.carry(call, options);
    if (reply.status !== "completed") {
      const words = call.quote(reply.text);
      const fault = OUTCOMES[reply.status] + (words ? `: ${words}` : ".");
      throw new A2ARemoteError("a2a.not-completed", name, fault, reply);
    }
    try {
      return read(reply);
    } catch (error) {
      const fault = `completed, but its answer is no ${className}: ${call.quote(messageOf(error))}`;
      throw new A2ARemoteError("a2a.invalid-answer", name, fault, reply);
    }
  }

  private carry(call: Call, { signal }: A2ACall): Promise<A2AReply> {
    const signals = [signal, this.host.stepSignal(), this.closed.signal].filter((one) => one !== undefined);
    const { reply, cleanUp } = call.start((this.transport ??= this.transportFor(this.settings)), signals);
    this.cleanUps.add(cleanUp);
    void cleanUp.then(() => this.cleanUps.delete(cleanUp));
    return reply;
  }
}

/** A test's fake may extend a client without a decorator of its own. */
function settingsOf(type: object, host: ConnectionHost): Settings {
  const lineage = lineageOf(type);
  for (const { part, options } of lineage.flatMap((one) => host.links.of(one) ?? [])) {
    if (part.kind === "service" && part.remoteAgent) {
      return new Settings(part.remoteAgent.name, options, host);
    }
  }
  throw new A2ARemoteError(
    "a2a.not-connected",
    lineage[0]?.name ?? "",
    "has no decorator that says where it is.",
  );
}

function callOf(method: string, input: unknown, options: A2ACall): Call {
  checkOptionKeys(method, options, ["threadId", "taskId", "skill", "signal", "onEvent"]);
  for (const key of ["threadId", "taskId", "skill"] as const) {
    if (options[key] !== undefined) checkId(`\`${key}\` of ${method}`, options[key]);
  }
  const { signal, onEvent } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw invalid(`\`signal\` of ${method}`, "an AbortSignal");
  }
  if (onEvent !== undefined && typeof onEvent !== "function") {
    throw invalid(`\`onEvent\` of ${method}`, "a function");
  }
  const content = contentFrom(input);
  if (!content) throw invalid(`The input of ${method}`, "a string, or an object that JSON can hold");
  return new Call(content, options);
}

function contentFrom(input: unknown): Content | undefined {
  if (typeof input === "string") return { text: input };
  try {
    return typeof input === "object" && input !== null
      ? { data: JSON.parse(JSON.stringify(input)) }
      : undefined;
  } catch {
    return undefined;
  }
}
