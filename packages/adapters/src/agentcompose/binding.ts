import {
  type AuthScheme,
  DESCRIPTOR_PATH,
  ErrorCodes,
  jsonResponse,
  serviceHandler,
} from "@agboss/agentcompose";
import type { Binding } from "../http/binding.js";
import { bindingOf, type BindingHost, type Refusal, type Route } from "../http/protocol.js";
import { callerOf, WorkflowAgent } from "./workflow-agent.js";

const PATH = "/agentcompose";

const CODES: Partial<Record<Refusal["kind"], number>> = {
  unauthenticated: ErrorCodes.AuthRequired,
  internal: ErrorCodes.InternalError,
};

/** AgentCompose at `/agentcompose`, for the `bindings` of a handler. Each start is a capability. */
export function agentComposeBinding(): Binding {
  return bindingOf(({ service, authSchemes, onError }) => {
    const agent = new WorkflowAgent(service);
    const scheme = schemeOf(authSchemes);
    const handle: Route["handle"] = (request, { client, baseUrl, readJson }) =>
      serviceHandler(agent, {
        authenticate: () => callerOf(client),
        path: new URL(request.url).pathname,
        endpoint: baseUrl + PATH,
        scheme,
        readJson,
        onError,
      })(request);
    return {
      routes: [
        { method: "GET", path: DESCRIPTOR_PATH, isPublic: true, handle },
        { method: "POST", path: PATH, handle },
      ],
      refuse: ({ kind, message, status }) =>
        jsonResponse(
          { jsonrpc: "2.0", id: null, error: { code: CODES[kind] ?? ErrorCodes.InvalidRequest, message } },
          status,
        ),
    };
  });
}

/** A descriptor has room for one scheme. */
function schemeOf([first]: BindingHost["authSchemes"]): AuthScheme {
  return first?.type === "apiKey"
    ? { type: "apiKey", in: "header", name: first.header }
    : { type: first?.type ?? "none" };
}
