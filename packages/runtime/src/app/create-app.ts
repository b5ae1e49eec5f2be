import type { AnyClass } from "../authoring/class.js";
import { AgbossError } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/app-errors.js";
import type { ChatModel } from "../models/chat-model.js";
import { DefaultChatModel } from "../models/default-model.js";
import type { App, AppOptions } from "./app.js";
import { Assembly } from "./assembly.js";
import { EmbeddedApp } from "./embedded-app.js";

/** Links an `@Application` or a `@Workflow`, creates its components and calls their hooks. It contacts no model. */
export async function createApp(root: AnyClass, options: AppOptions = {}): Promise<App> {
  checkOptionKeys("createApp", options, ["providers", "processEnv"], ["env", "profile", "recover"]);
  if (!Array.isArray(options.providers ?? [])) {
    throw new AgbossError("option.invalid", "`providers` of createApp must be a list.");
  }
  return startApp(root, options.providers ?? [], new DefaultChatModel(options.processEnv ?? process.env));
}

/** `createApp`, with the model given. */
export async function startApp(
  root: AnyClass,
  providers: readonly unknown[],
  model: ChatModel,
): Promise<EmbeddedApp> {
  const assembly = new Assembly(root, providers, model);
  await assembly.container.start();
  return new EmbeddedApp(assembly);
}
