import type { App } from "@agboss/runtime";
import { handlerOf } from "./handler.js";
import { type ServeOptions, type Server, takePort } from "./port.js";

/** Serves an app's workflows with Node's HTTP server. */
export async function serve(app: App, options: ServeOptions = {}): Promise<Server> {
  const port = await takePort(options);
  try {
    port.answerWith(handlerOf(app, "serve", port.options));
  } catch (error) {
    await port.close();
    throw error;
  }
  return { url: port.url, close: () => port.close() };
}
