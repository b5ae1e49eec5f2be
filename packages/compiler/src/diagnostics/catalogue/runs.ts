import type { CatalogueSection } from "./entry.js";

/** The codes of the errors that the runtime throws, but for those that it shares with the compiler. */
export const runCodes = {
  title: "Errors at run time",
  entries: {
    "app.not-a-module": {
      rule: "`createApp` takes an `@Application` or a `@Workflow` class, and `workflowOf` a `@Workflow` class.",
      fix: "Pass the class itself, not an instance or one of its nodes. If it is `undefined`, check its import.",
    },
    "app.not-compiled": {
      rule: "The runtime reads what the compiler leaves on each class. Plain `tsc`, `tsx` and bundlers leave nothing.",
      fix: "Run what `agboss build` writes, or add the `agboss/vite` plugin to Vite or Vitest.",
    },
    "app.stale-build": {
      rule: "The classes of an app were compiled against each other, in the format that this runtime reads. Otherwise the build's proofs would not hold.",
      fix: "Build the whole project again, with the version of agboss that runs it.",
    },
    "app.bundle-lacks-require": {
      rule: "Some libraries that agboss loads on first use, such as undici and `pg`, are CommonJS. In an ES module that esbuild writes, they have no `require`.",
      fix: "Leave packages out of the bundle, add the banner that the message gives, or bundle as CommonJS.",
    },
    "app.invalid": {
      rule: "The app cannot be assembled. A `GraphRuleError` has this code only when it lists no violation; otherwise it has that of its first.",
      fix: "Run `agboss check` to see what is wrong.",
    },
    "app.stopping": {
      rule: "Once `close` is called, an app takes no new runs. It aborts those that are still in flight when its timeout passes.",
      fix: "Stop sending work before closing, or give `close` a longer `timeout`.",
    },
    "run.not-paused": {
      rule: "`resume` answers a pause of the thread's active run. This thread has none: its run has ended, was cancelled, or is running with nothing to ask.",
      fix: "Look at `app.threads.get(thread)`. To go on with the conversation, call `execute` on the thread.",
    },
    "run.unknown-thread": {
      rule: "Threads belong to one store and one tenant.",
      fix: "Check the thread's id and the `tenant`, and that this process uses the store that began it. The memory store is lost with its process.",
    },
    "run.unknown": {
      rule: "Runs belong to one store and one tenant, until they are pruned or their thread is erased.",
      fix: "Check the run's `executionId` and the `tenant`.",
    },
    "run.unknown-step": {
      rule: "A run is forked from a step that it has come to, by that step's key in its timeline.",
      fix: "Take a key from `agboss runs show <id>`, or from the `timeline` of `app.runs.get`.",
    },
    "run.not-failed": {
      rule: "`retry` takes up a run that has failed, and no other.",
      fix: "Resume a paused run, recover one whose process died, and start a cancelled one anew.",
    },
    "run.not-undone": {
      rule: "Deleting a thread cancels its paused run first. If an undo then fails, the thread is kept, so that the record of it is not lost.",
      fix: "Undo the steps in the error's `compensations` yourself, and delete the thread again.",
    },
    "run.undone": {
      rule: "A retry builds on the run's finished steps, so it is refused once they have been undone.",
      fix: "Start a new run. To ride out a passing fault without an undo, give the action a `retry` policy.",
    },
    "run.incompatible-version": {
      rule: "A stored run goes on only if today's code asks for every recorded effect again, and every stored value fits its DTO. Prompts, settings and later steps may change. The run is left as it was.",
      fix: "Finish the run with the version that began it, or cancel it. Rename steps once no run that has passed them is paused.",
    },
    "run.lease-lost": {
      rule: "A process holds a run by a lease that it renews. This one fell silent for longer than the lease, and another took the run over. Nothing more was written from here.",
      fix: "Read the outcome from `app.runs.get`. Keep handlers from blocking the event loop, or lengthen the store's `lease`.",
    },
    "pause.unknown": {
      rule: "A `pauseId` belongs to one pause of one run.",
      fix: "Take the id from the result's `pauses`, from `app.pauses.list`, or from the channel's ask.",
    },
    "pause.ambiguous": {
      rule: "With several pauses open, an answer says which it is for.",
      fix: "Give `pauseId`.",
    },
    "pause.already-answered": {
      rule: "The first answer to a pause stands. This one came second, or the pause's branch had been aborted.",
      fix: "Nothing is needed. `app.runs.get` shows what was decided, and by whom.",
    },
    "pause.expired": {
      rule: "A pause ends at its `expiresAfter`, or at the deadline of a quorum around it. A pause step then fails, and a later answer is refused.",
      fix: "Take it with `.onError(PauseExpiredError, \u2026)`, lengthen `expiresAfter`, or ask again with `app.retry`.",
    },
    "pause.wrong-answerer": {
      rule: "A pause of a role with `PauseAnswerer.Channel` is answered through `answeredBy`, by someone other than the thread's owner.",
      fix: "Check that the person holds the role, and pass their id as `answeredBy` in place of `owner`.",
    },
    "pause.wrong-answer": {
      rule: "A tool call takes `{ approved }` or `{ reply }`, and a question `{ answer }`. The pause stays open.",
      fix: "Look at the pause's `kind`, and answer in that form.",
    },
    "pause.no-reply-interpreter": {
      rule: "A `reply` to a tool call needs the `replyInterpreter` of the channel's role. The pause stays open.",
      fix: "Answer with `approved`, or give the role an interpreter.",
    },
    "pause.uninterpretable-reply": {
      rule: "The role's interpreter read the reply as neither an approval nor a rejection, or failed. The pause stays open.",
      fix: "Ask the approver again, or answer with `approved`.",
    },
    "step.agent.quality-gate": {
      rule: "An answer that a judge turns down goes back to the agent with the reasons, `maxRetries` times at most.",
      fix: "Read the error's `rejections`, and mend the prompt or the judge; raise `maxRetries`; or take it with `.onError(QualityGateError, …)`.",
    },
    "step.timeout": {
      rule: "A try of an action outlasted its `timeout`. It is the cause of the action's failure.",
      fix: "Lengthen `timeout`, list `StepTimeoutError` in the `retry` policy, or take it with `.onError`.",
    },
    "context.restore-failed": {
      rule: "The application's `restoreContext` threw, so the run was not taken up. It is left as it was.",
      fix: "Mend the cause and try again, or pass `executionContext` yourself.",
    },
    "setting.invalid": {
      rule: "Settings, such as a model's options, a limit or a duration, may be computed, so they are checked when the app starts.",
      fix: "Correct the value that the message names. If it comes from a variable, check that the variable is set.",
    },
    "di.construction-failed": {
      rule: "An app creates all its components as it starts, and a constructor threw. What it threw is the `cause`.",
      fix: "Correct the constructor. Work that can fail, such as connecting, belongs in `onInit`.",
    },
    "di.hook-failed": {
      rule: "A lifecycle hook threw. If the app was starting, it stops what had started; if it was closing, the other hooks still run.",
      fix: "Read the `cause`, and correct the hook or whatever it connects to.",
    },
    "context.unavailable": {
      rule: "The injected `ExecutionContext` describes the step in progress, so it can be read only within one.",
      fix: "Read it in a handler, or in what a handler calls, and not in a constructor or a lifecycle hook.",
    },
    "dto.invalid": {
      rule: "A value does not fit its DTO, or is over the limits of size or depth. A run's input is checked before any node runs.",
      fix: "Correct the fields that the message names. `issues` has the path and the reason for each.",
    },
    "run.unknown-start": {
      rule: "A run begins at a start of one of the app's own workflows. A nested workflow is started by its parent.",
      fix: "Use a start that the message lists, or add the start's workflow to the application's `workflows`.",
    },
    "run.thread-owner": {
      rule: "A thread belongs to the owner that its first run named, and every later run has to name the same one.",
      fix: "Pass the same `owner`, or begin a new thread.",
    },
    "run.thread-busy": {
      rule: "A thread has one run at a time, so that its turns keep their order.",
      fix: "Wait for the run in flight to end, or use another thread.",
    },
    "replay.bad-recording": {
      rule: "A recording is the JSON that `agboss runs export` writes, in a format that this agboss knows.",
      fix: "Check the path, which starts from the working directory, or export the run again. For a newer format, upgrade agboss.",
    },
    "run.internal": {
      rule: "agboss itself failed. This is not a mistake in the project.",
      fix: "Report it, with the `cause` and its stack.",
    },
    "workflow.cancelled": {
      rule: "The run's signal was aborted, which fails the step in progress. The signal's reason is the `cause`.",
      fix: "If that was not meant, look at what aborts the signal, such as a timeout.",
    },
    "step.failed": {
      rule: "A step failed, and no handler took the failure. Actions, agents, routers and quorums have codes of their own; this one is for the rest, such as a finish or a strategy.",
      fix: "Read the `cause`. `.onError(StepFailedError, …)` takes the failure of any kind of step.",
    },
    "step.action": {
      rule: "An action threw, or returned a value that does not fit its `output`, and no handler took the failure.",
      fix: "Correct the action, or give it a side path with `.onError(ErrorClass, …)`.",
    },
    "step.agent": {
      rule: "An agent's model call failed, or the model gave no valid answer, and no handler took the failure.",
      fix: "Read the `cause`, which has a `model.*` code if the call failed. `.onError(AgentFailedError, …)` gives the agent a side path.",
    },
    "step.router": {
      rule: "A router threw, its model call failed, or its code returned none of its routes.",
      fix: "Read the `cause`, or add `.onError(RouterFailedError, …)`.",
    },
    "step.router.invalid-decision": {
      rule: "A router's model answered with none of its routes. A router never guesses.",
      fix: "Make the routes' prompts more distinct, use another model, or add `.onError(RouterDecisionError, …)`.",
    },
    "step.quorum": {
      rule: "A launch got fewer accepted answers than its `min`: too many branches failed or were turned down, or its deadline passed.",
      fix: "Lower `min`, lengthen the `deadline`, or add `.onJoinError(QuorumNotReachedError, …)`.",
    },
    limit: {
      rule: "In one visit, an agent needed more model calls than its `maxModelCalls`, or more tool calls than its `maxToolCalls`.",
      fix: "Raise the limit that the message names, or tell the agent in its prompt when to stop and answer.",
    },
    "limit.visits": {
      rule: "A node was reached once more than its `maxVisits` allows, so a loop did not end by itself.",
      fix: "Raise `maxVisits`, or give the loop a way out with `.onError(VisitsLimitExceededError, …)`.",
    },
    "limit.steps": {
      rule: "A workflow would take more steps than its limit. Agents, actions and routers count, those of nested workflows included.",
      fix: "Raise the step limit. `agboss describe` shows the most steps that the flow can take.",
    },
    "limit.budget": {
      rule: "A budget or a workflow's cost limit has nothing left, or less than a call may cost, so the run or the model call does not start.",
      fix: "Raise the limit, lower `maxTokens` or use a cheaper model. The error's `spend` shows where the money went.",
    },
    "launch.too-many-items": {
      rule: "A launch got a longer list than its `maxItems`. It fails before any branch starts.",
      fix: 'Raise `maxItems`, give the list\'s producer a limit, or set `overflow: "truncate"`.',
    },
    "model.no-price": {
      rule: "Under a cost limit every model call needs a cost, and the provider reported none. A call is never counted as free.",
      fix: "Set `price` beside the model or `cost` on its provider, or remove the cost limit.",
    },
  },
} as const satisfies CatalogueSection;
