import { Application, createApp, Injectable } from "agboss";
import { expect, it, onTestFinished } from "vitest";
import { CountStart, failureOf } from "../runtime/components.js";
import { Counting } from "./desk.js";

const heard: string[] = [];

@Injectable()
export class Listed {
  onExecutionStart() {
    heard.push(this.constructor.name);
  }
}

@Injectable()
export class StandIn extends Listed {}

@Injectable()
export class Stray {
  onToolEnd() {}
}

@Application({ name: "watched", version: "1", workflows: [Counting], observers: [Listed] })
export class Watched {}

it("refuses an observer in the providers of createApp", async () => {
  expect(await failureOf(createApp(Watched, { providers: [Stray] }))).toMatchObject({
    code: "observer.unlisted",
    message: expect.stringMatching(/Stray has the hook `onToolEnd`.*observers/),
  });
});

it("takes one there that stands in for a listed observer", async () => {
  const app = await createApp(Watched, { providers: [StandIn] });
  onTestFinished(() => app.close());
  await app.execute(CountStart, { count: 0 }, { executionContext: () => ({ count: 1 }) });
  expect(heard).toEqual(["StandIn"]);
});
