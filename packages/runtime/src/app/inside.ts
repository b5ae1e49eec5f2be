import type { App } from "./app.js";
import { invalid } from "./call-options.js";
import type { EmbeddedApp } from "./embedded-app.js";

export const INSIDE = Symbol("agboss.inside");

/** What an adapter needs of an app beyond its public methods. A test's app gives the one that it stands for now. */
export function insideOf(app: App, caller: string): EmbeddedApp {
  const inside = (app as { readonly [INSIDE]?: EmbeddedApp } | undefined)?.[INSIDE];
  if (!inside) throw invalid(`The app of ${caller}`, "what `await createApp(…)` gives");
  return inside;
}
