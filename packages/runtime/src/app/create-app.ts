import type { AnyClass } from "../authoring/class.js";
import type { ConnectionOptions } from "../container/connections.js";
import { checkOptionKeys } from "../errors/app-errors.js";
import { ModelGateway } from "../models/gateway/gateway.js";
import { DURATION } from "../settings/rules.js";
import { seconds } from "../units/units.js";
import type { App, AppOptions } from "./app.js";
import { Assembly, type ModelFactory } from "./assembly.js";
import { invalid } from "./call-options.js";
import { EmbeddedApp } from "./embedded-app.js";

/** Links an `@Application` or a `@Workflow`, creates its components and calls their hooks. It contacts no model. */
export async function createApp(root: AnyClass, options: AppOptions = {}): Promise<App> {
  checkOptionKeys(
    "createApp",
    options,
    ["providers", "processEnv", "recover", "undoWait"],
    ["env", "profile"],
  );
  const { providers = [], processEnv = process.env } = options as Partial<AppOptions>;
  if (!Array.isArray(providers)) throw invalid("`providers` of createApp", "a list");
  return startApp(root, providers, (app) => new ModelGateway(app, processEnv), options);
}

/** `createApp`, with the model given. */
export async function startApp(
  root: AnyClass,
  providers: readonly unknown[],
  modelFor: ModelFactory,
  {
    recover = false,
    undoWait = seconds(10),
    ...connections
  }: Pick<AppOptions, "recover" | "undoWait"> & ConnectionOptions = {},
): Promise<EmbeddedApp> {
  const [duration, isDuration] = DURATION;
  if (typeof recover !== "boolean") throw invalid("`recover` of createApp", "true or false");
  if (!isDuration(undoWait)) throw invalid("`undoWait` of createApp", duration);
  return new EmbeddedApp(await Assembly.start(root, providers, modelFor, undoWait, connections), recover);
}
