import { type ComponentDecorator, type Dependencies, erased, type WithDeps } from "@agboss/runtime";
import type { A2AClient } from "./client.js";

export type AgentAddress =
  | {
      /** It is checked when the app starts, so `process.env.BILLING_URL` may be unset in a test. */
      readonly url: string | undefined;
      readonly urlField?: never;
    }
  | {
      /** The name of the environment's field, or else of the process variable, that holds the URL. */
      readonly urlField: string;
      readonly url?: never;
    };

export type A2AAgentOptions<Deps extends Dependencies = []> = WithDeps<Deps> &
  AgentAddress & {
    /** Unique in an app. Errors and `agboss describe` show it. */
    readonly name: string;
  };

/** A client of the A2A agent whose card is below `url`. The class extends `A2AClient`, and is listed in `providers`. */
export const A2AAgent: <const Deps extends Dependencies = []>(
  options: A2AAgentOptions<Deps>,
) => ComponentDecorator<Deps, A2AClient> = () => erased;
