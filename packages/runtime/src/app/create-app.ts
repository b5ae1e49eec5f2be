import type { AnyClass } from "../authoring/class.js";
import { modelVariables } from "../environment/model-variables.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import { ModelGateway } from "../models/gateway/gateway.js";
import { Runner } from "../runs/runner.js";
import { DURATION } from "../settings/rules.js";
import { seconds } from "../units/units.js";
import type { App, AppOptions } from "./app.js";
import { Assembly, type ModelFactory, type StartOptions } from "./assembly.js";
import { invalid } from "./call-options.js";
import { EmbeddedApp } from "./embedded-app.js";

/** Links an `@Application` or a `@Workflow`, creates its components and calls their hooks. It contacts no model. */
export async function createApp(root: AnyClass, options: AppOptions = {}): Promise<App> {
  checkOptionKeys("createApp", options, ["providers", "processEnv", "recover", "undoWait", "env", "profile"]);
  const { providers = [], processEnv = process.env } = options as Partial<AppOptions>;
  if (!Array.isArray(providers)) throw invalid("`providers` of createApp", "a list");
  return startApp(
    root,
    providers,
    (app) => new ModelGateway(app, modelVariables(app.environment, processEnv)),
    options,
  );
}

/** `createApp`, with the model given. */
export async function startApp(
  root: AnyClass,
  providers: readonly unknown[],
  modelFor: ModelFactory,
  {
    recover = false,
    undoWait = seconds(10),
    ...rest
  }: Pick<AppOptions, "recover" | "undoWait"> & StartOptions = {},
): Promise<EmbeddedApp> {
  const [duration, isDuration] = DURATION;
  if (typeof recover !== "boolean") throw invalid("`recover` of createApp", "true or false");
  if (!isDuration(undoWait)) throw invalid("`undoWait` of createApp", duration);
  for (const key of ["env", "profile"] as const) {
    const name: unknown = rest[key];
    if (name !== undefined && (typeof name !== "string" || name === "")) {
      throw invalid(`\`${key}\` of createApp`, "a name");
    }
  }
  const assembly = await Assembly.start(root, providers, modelFor, undoWait, rest);
  const runner = new Runner(assembly);
  try {
    runner.dispatcher = await assembly.openDispatcher?.(runner);
  } catch (error) {
    await Promise.allSettled([assembly.stop(() => Promise.resolve())]);
    throw error;
  }
  return new EmbeddedApp(runner, recover);
}
