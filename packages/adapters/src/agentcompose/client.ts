import {
  type ComponentDecorator,
  type Connection,
  CONNECTION,
  type ConnectionHost,
  type Dependencies,
  type DtoClass,
  erased,
  type WithDeps,
} from "@agboss/runtime";
import { RemoteAgent } from "../a2a/calls/remote-agent.js";
import type { A2ACall, A2AInput, A2AReply } from "../a2a/calls/types.js";
import type { AgentAddress } from "../a2a/client/decorator.js";
import { AgentComposeTransport } from "./client-transport.js";

/** AgentCompose has no conversations. `skill` is a capability's id. */
export type AgentComposeCall = Omit<A2ACall, "threadId">;

export interface AgentComposeCredentials {
  readonly token?: string | undefined;
  readonly apiKey?: string | undefined;
  /** Lets them go to another machine without TLS. */
  readonly allowInsecure?: boolean | undefined;
}

export type AgentComposeAgentOptions<Deps extends Dependencies = []> = WithDeps<Deps> & {
  /** Unique in an app. Errors and `agboss describe` show it. */
  readonly name: string;
  /** What the agent's `configSchema` describes. */
  readonly config?: Readonly<Record<string, unknown>> | undefined;
} & (
    | AgentAddress
    | {
        /** A program that serves the agent over stdio. It is started by the first call, and no shell reads it. */
        readonly command: string | undefined;
        readonly args?: readonly string[] | undefined;
        /** Laid over the app's variables. One that is `undefined` is left out. */
        readonly env?: Readonly<Record<string, string | undefined>> | undefined;
        readonly cwd?: string | undefined;
      }
  );

/** A client of an AgentCompose agent. The class extends `AgentComposeClient`, and is listed in `providers`. */
export const AgentComposeAgent: <const Deps extends Dependencies = []>(
  options: AgentComposeAgentOptions<Deps>,
) => ComponentDecorator<Deps, AgentComposeClient> = () => erased;

/** The base of an `@AgentComposeAgent`. Its calls, errors and cancellation are those of `A2AClient`. */
export abstract class AgentComposeClient {
  async execute<Output extends object>(
    input: A2AInput,
    output: DtoClass<Output>,
    call?: AgentComposeCall,
  ): Promise<Output> {
    return (await RemoteAgent.of(this).execute(input, output, call)) as Output;
  }

  async send(input: A2AInput, call?: AgentComposeCall): Promise<A2AReply> {
    return RemoteAgent.of(this).send(input, call);
  }

  /** Override it for an agent at a `url` that authenticates. It is called once for each call. */
  protected getCredentials(): AgentComposeCredentials | Promise<AgentComposeCredentials> {
    return {};
  }

  /** @internal */
  [CONNECTION](host: ConnectionHost): Connection {
    return new RemoteAgent(
      this,
      host,
      (settings) => new AgentComposeTransport(settings, async () => this.getCredentials()),
    );
  }
}
