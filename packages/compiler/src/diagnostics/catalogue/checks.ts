import type { CatalogueSection } from "./entry.js";

export const checkCodes = {
  title: "Judges and guardrails",
  entries: {
    "judge.no-model": {
      rule: "A judge names the model that its `JudgeModel` calls. No default applies to it.",
      fix: "Set `model` on the judge, or `decidedBy: DecidedBy.Code` if it needs none.",
    },
    "judge.model-on-code-judge": {
      rule: "A judge that is decided by code has no `model`, and no `JudgeModel` among its `deps`.",
      fix: "Remove the model, or remove `decidedBy`.",
    },
    "judge.model-outside-judge": {
      rule: "`JudgeModel` is the model of the judge that is running. A service may hold it, but can call it only from within the `judge` of a judge that has a model.",
      fix: "Call it from a judge, and await the call. Other components can depend on `ROUTER_FACTORY`.",
    },
    "judge.wrong-reply": {
      rule: "A judge's `reply` is the `output` of each agent that lists it, or `PlainTextDto` for an agent that answers text.",
      fix: "Make the two the same.",
    },
    "judge.not-a-judge": {
      rule: "`judges` lists classes that have `@Judge`.",
      fix: "Decorate the class, or remove it from the list.",
    },
    "judge.duplicate-name": {
      rule: "Judges go by name in journals, spend and rejections, so no two in an app share one.",
      fix: "Rename one of the two.",
    },
    "guardrail.no-prompt": {
      rule: "A guardrail's prompt is a question about the text, to which yes blocks.",
      fix: "Give the question in `prompt` or `promptUrls`.",
    },
    "guardrail.no-model": {
      rule: "A guardrail asks its own `model`, or else the `defaults.guardrail.model` of the nearest workflow around the node that it checks.",
      fix: "Set `model` on it, or `defaults: { guardrail: { model } }` on the workflow.",
    },
    "guardrail.threshold-invalid": {
      rule: "A guardrail blocks when the probability of yes reaches its `threshold`. At 0 it would block everything, and above 1 nothing.",
      fix: "Give a number above 0 and at most 1.",
    },
    "guardrail.missing-refusal": {
      rule: "A guardrail that blocks says why, by a text or by a method.",
      fix: "Set `refusal`, or add a method `refusal(): string`.",
    },
    "guardrail.refusal-twice": {
      rule: "A guardrail's refusal is a text or a method, and not both.",
      fix: "Remove one of the two.",
    },
    "guardrail.not-a-guardrail": {
      rule: "`guardrails` and `excludeGuardrails` list classes that have `@InputGuardrail` or `@OutputGuardrail`.",
      fix: "Decorate the class, or remove it from the list.",
    },
    "guardrail.exclude-not-inherited": {
      rule: "`excludeGuardrails` drops what a node inherits from a workflow or an application.",
      fix: "Remove the entry, or list the guardrail on the workflow.",
    },
    "guardrail.output-on-router": {
      rule: "An output guardrail checks an agent's answer. A router only picks a route.",
      fix: "Remove it from the router, and list it on an agent or on the workflow.",
    },
    "guardrail.no-model-call": {
      rule: "Guardrails stand around a model. A router that code decides, or that has nothing to choose, calls none.",
      fix: "Remove it from the router, and list it on the agents that follow or on the workflow.",
    },
    "guardrail.duplicate-name": {
      rule: "Guardrails go by name in journals, spend and errors, so no two in an app share one.",
      fix: "Rename one of the two.",
    },
  },
} as const satisfies CatalogueSection;

export const guardCodes = {
  title: "Judges and guardrails at run time",
  entries: {
    "guardrail.blocked": {
      rule: "A guardrail's model answered yes to its question, with a probability at or above the `threshold`. The message is the guardrail's refusal.",
      fix: "Show the error's `refusal` to the user, or take it with `.onError(GuardrailBlockedError, …)`.",
    },
    "step.guard": {
      rule: "A guardrail could not check the text: its model failed or gave no clear answer, or its `refusal` method failed. What is not checked does not pass.",
      fix: "Read the error's `cause`, and retry the run; or take it with `.onError(GuardFailedError, …)`.",
    },
    "model.wrong-kind": {
      rule: "A decision model answers closed questions, and writes no text.",
      fix: "Call `decide` in place of `invoke`, or give the judge a chat model.",
    },
  },
} as const satisfies CatalogueSection;
