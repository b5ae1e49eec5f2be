import { type Connection, CONNECTION, type ConnectionHost, type DtoClass } from "@agboss/runtime";
import { RemoteAgent } from "../calls/remote-agent.js";
import type { A2ACall, A2AInput, A2AReply } from "../calls/types.js";
import { loadSdk } from "../sdk.js";
import { A2AAddress, type HeaderMap } from "./address.js";

/** The base of an `@A2AAgent`. */
export abstract class A2AClient {
  /**
   * Gives the agent a task, and returns its answer as a valid `output`. Unless the task completes, it rejects with an
   * `A2ARemoteError`. When `signal` or the calling step aborts, it rejects with the reason, and the task is cancelled.
   */
  async execute<Output extends object>(
    input: A2AInput,
    output: DtoClass<Output>,
    call?: A2ACall,
  ): Promise<Output> {
    return (await RemoteAgent.of(this).execute(input, output, call)) as Output;
  }

  /** As `execute`, but it resolves with whatever status the task ends or waits in, and validates nothing. */
  async send(input: A2AInput, call?: A2ACall): Promise<A2AReply> {
    return RemoteAgent.of(this).send(input, call);
  }

  /** Override it to give credentials. It is called once for each call, and they go only to the origin of `url`. */
  protected getHeaders(): Readonly<Record<string, string>> | Promise<Readonly<Record<string, string>>> {
    return {};
  }

  /** @internal */
  [CONNECTION](host: ConnectionHost): Connection {
    return new RemoteAgent(this, host, (settings) => {
      const address = new A2AAddress(settings);
      const headers = async (): Promise<HeaderMap> => address.checked(await this.getHeaders());
      return {
        async *carry(exchange) {
          const { progressOf } = await loadSdk(() => import("./progress.js"));
          return yield* progressOf(address, await headers(), exchange);
        },
      };
    });
  }
}
