import { JudgeModel } from "../authoring/judges.js";
import type { Frame } from "../context/live-context.js";
import { AgbossError } from "../errors/agboss-error.js";
import type { ChatReply } from "../models/chat-model.js";
import type { DecisionQuestion } from "../models/provider.js";
import { type Asked, askedFor } from "./decision.js";
import { exchange } from "./model-call.js";
import { answersIn, questionnaire } from "./questionnaire.js";
import { signalOf } from "./router-engine.js";

/** One instance serves every judge: each call goes to the model of the judge whose code makes it. */
export class LiveJudgeModel extends JudgeModel {
  readonly #frame: () => Frame;

  constructor(frame: () => Frame) {
    super();
    this.#frame = frame;
  }

  override async invoke(prompt: unknown): Promise<string> {
    if (typeof prompt !== "string" || prompt.trim() === "") {
      throw new AgbossError("option.invalid", "`invoke` takes a prompt that is not empty.");
    }
    return (await this.#ask({ messages: [{ role: "user", text: prompt }], tools: [] })).message.text;
  }

  override async decide(request?: {
    readonly state: unknown;
    readonly questions: Readonly<Record<string, DecisionQuestion>>;
  }): Promise<{ readonly answers: never }> {
    const question = questionnaire(request?.state, request?.questions);
    return { answers: answersIn(await this.#ask(askedFor(question)), question) as never };
  }

  #ask(asked: Asked): Promise<ChatReply> {
    const frame = this.#judging();
    const { attempt, visit, component: caller } = frame;
    attempt.signal.throwIfAborted();
    const settings = attempt.run.app.settings.ofModel(visit.execution.workflow, caller.part.id);
    const wrap = (cause: unknown): Error => cause as Error;
    return exchange(attempt, visit, { ...asked, caller, signal: signalOf(frame), settings, wrap });
  }

  #judging(): Frame {
    let frame: Frame;
    try {
      frame = this.#frame();
    } catch (cause) {
      const message = "JudgeModel was called while no judge was running. Call it from `judge`, and await it.";
      throw new AgbossError("judge.model-outside-judge", message, { cause });
    }
    const { part } = frame.component;
    if (part.kind === "judge" && part.decidedBy === "model") return frame;
    throw new AgbossError(
      "judge.model-outside-judge",
      `JudgeModel was called for ${part.className}, which is not a judge with a \`model\`.`,
    );
  }
}
