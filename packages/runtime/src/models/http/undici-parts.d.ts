// undici's own entry also loads its fetch, WebSocket, caches and mocks, which takes three times as long as these two.
// They are not part of its public API, so package.json takes only its patch releases.

declare module "undici/lib/dispatcher/agent.js" {
  export { Agent as default } from "undici";
}

declare module "undici/lib/api/api-request.js" {
  import type { Dispatcher } from "undici";

  export default function request(
    this: Dispatcher,
    options: Dispatcher.RequestOptions,
  ): Promise<Dispatcher.ResponseData>;
}
