import type { CatalogueSection } from "./entry.js";

export const graphCodes = {
  title: "Graph",
  entries: {
    "graph.no-start": {
      rule: "A run enters a workflow at a `@WorkflowStart`, so a flow has at least one.",
      fix: "Begin a path with `start(YourStart)`.",
    },
    "graph.not-a-node": {
      rule: "Every class in a flow is a decorated node: a start, an agent, a router, an action, a pause, a workflow or a finish.",
      fix: "Decorate the class, or name the node that you meant.",
    },
    "graph.duplicate-node-name": {
      rule: "A node's name is unique in its application, since it keys journals and idempotency keys. So is a workflow's among workflows; one that is not nested may share it with a node.",
      fix: "Rename one of the nodes.",
    },
    "graph.unreachable": {
      rule: "Every node can be reached from a start. One that cannot is usually a missing edge.",
      fix: "Lead an edge to the node, or remove it from the flow.",
    },
    "graph.dead-end": {
      rule: "From every node, a run can go on to a finish.",
      fix: "Continue the node, for example with `.toFinish(…)`.",
    },
    "graph.after-finish": {
      rule: "A finish ends the run, so nothing follows it.",
      fix: "Remove what follows the finish, or put it before.",
    },
    "graph.edge-to-start": {
      rule: "A start is where a run enters a workflow; no edge leads back to it.",
      fix: "Lead the edge to the first step instead.",
    },
    "graph.cycle-without-max-visits": {
      rule: "Every loop passes a node with `maxVisits`, so every run ends. A handler that catches that very limit cannot lead back into the loop.",
      fix: "Set `maxVisits` on one of the loop's agents, routers, actions or pauses.",
    },
    "router.unbounded-cycle": {
      rule: "Every loop passes a node with `maxVisits`, so every run ends. This is `graph.cycle-without-max-visits` for workflows written as transitions.",
      fix: "Set `maxVisits` on the loop's router.",
    },
    "graph.recursive-workflow": {
      rule: "A workflow that contains itself, directly, through others or as an undo, has no bound on its steps.",
      fix: "Write the repetition as a loop with `maxVisits`. For an undo, name a workflow that does not hold the step.",
    },
    "graph.nested-starts": {
      rule: "A workflow that is a node of another has exactly one start, since an edge cannot say which one it means.",
      fix: "Split the nested workflow into one workflow for each start.",
    },
    "graph.max-steps-too-low": {
      rule: "A step limit below the shortest way from a start to a finish would fail every run.",
      fix: "Raise the limit, or remove it: the compiler has bounded the loops.",
    },
    "application.ambiguous-start": {
      rule: "`app.execute(Start, …)` finds the workflow by its start, so no two workflows that an application lists share one.",
      fix: "Give each workflow a start class of its own.",
    },
  },
} as const satisfies CatalogueSection;

export const flowCodes = {
  title: "Paths and transitions",
  entries: {
    "flow.invalid": {
      rule: "A flow is a list of paths, or of transitions, and the calls in each come in a fixed order. `docs/flows.md` shows every form.",
      fix: "Write it in the form and the place that the message names; `docs/flows.md` shows every form.",
    },
    "flow.mixed-notation": {
      rule: "A workflow is written as paths or as transitions. Workflows of either notation may nest in each other.",
      fix: "Rewrite this entry in the notation of the first, or move it to a nested workflow.",
    },
    "flow.wrong-kind": {
      rule: "Each call takes one kind of node: `toAgent` an agent, `toAction` an action, and so on.",
      fix: "Name a class of the kind that the call takes, or use the call that fits the class.",
    },
    "flow.returns-mismatch": {
      rule: "`.returns(…)` states what the node before it gives, so that a path shows its data. It is left out only after a node without `output`.",
      fix: "Make `.returns(…)` and the node's declaration agree.",
    },
    "flow.continuation-twice": {
      rule: "One class is one node, and a node is continued once. Elsewhere, a path that reaches it just ends there.",
      fix: "Keep one continuation. For a second stage of the same work, declare a second class that shares an options constant.",
    },
    "flow.switch-not-exhaustive": {
      rule: "A `switch` has a case for every alternative of the `oneOf` before it.",
      fix: "Add the missing `caseOf(…)`.",
    },
    "flow.switch-unknown-case": {
      rule: "Each case of a `switch` names one alternative of the `oneOf` before it, once.",
      fix: "Remove the case, or add its DTO to the node's `output`.",
    },
    "flow.text-agent-target": {
      rule: "An agent without `output` answers text. A finish right after it has to take that text, or the answer would be dropped.",
      fix: "Use a finish whose `output` is `WorkflowFinishTextDto`, or give the agent an `output`.",
    },
    "flow.ambiguous-field": {
      rule: "Fields are filled by shape and a run holds one value for each shape, so two fields of one shape would always get the same value.",
      fix: "Declare a second DTO class, which may extend the first, or read earlier versions with `historyOf`.",
    },
    "flow.duplicate-error-handler": {
      rule: "A step has at most one handler for each error class.",
      fix: "Remove one of the handlers.",
    },
    "flow.not-an-error-class": {
      rule: "A handler names `Error` or a class that extends it.",
      fix: "Name an error class.",
    },
    "router.routes-mismatch": {
      rule: "The flow continues exactly the routes that a router declares, so whatever it chooses leads somewhere.",
      fix: "Make the router's `routes` and the flow agree.",
    },
    "router.not-a-router": {
      rule: "`routes()` reads the routes that a `@Router` declares, so it follows nothing else.",
      fix: "Continue the node with `.next(…)`.",
    },
    "router.needs-routes": {
      rule: "A router goes on along its routes, so it has no `next` and can only be last in a `chain`.",
      fix: "Continue it with `from(TheRouter).routes()`.",
    },
    "router.no-routes": {
      rule: "A router has at least one route, and names each target once.",
      fix: "List each target once in `routes`.",
    },
  },
} as const satisfies CatalogueSection;

export const dataCodes = {
  title: "Data",
  entries: {
    "input.missing-on-path": {
      rule: "Every required input is given on every way to its node, through branches, loops and error handlers. An undo's inputs are there after each visit of its step. The message shows a shortest way on which it is not.",
      fix: "Give the value on that path, or declare the field `optional(…)`.",
    },
    "input.outdated-on-path": {
      rule: "A value is built from what its step read. When one of those is replaced, the value is out of date and may not be read: an approval of the first draft cannot publish the second. It is a warning when the search for a real path reached its limit.",
      fix: "Lead the path through the node that builds the value again, or stop reading it here.",
    },
  },
} as const satisfies CatalogueSection;

export const launchCodes = {
  title: "Launches and quorums",
  entries: {
    "launch.join-required": {
      rule: "The branches of a launch meet again in one join before the flow goes on.",
      fix: "Follow the launch with `.join()` or `.joinQuorum(…)`; in transitions, write `from(A, B).join(Next)`.",
    },
    "launch.max-items-required": {
      rule: "A launch over a list states the most items that it takes, which bounds the run's steps and spend.",
      fix: "Add `{ maxItems: … }` to the launch.",
    },
    "launch.shared-node": {
      rule: "A launched node is continued by its join, so it cannot also be a step outside the launch.",
      fix: "Declare a second class; in transitions, give it a second place with `node(Class, name)`.",
    },
    "flow.quorum-impossible": {
      rule: "A quorum can be reached: its `min` is at most its `max` and the number of its branches, and a group holds only launched classes.",
      fix: "Lower `min`, or launch more branches.",
    },
    "flow.quorum-return-not-optional": {
      rule: "A quorum goes on without some branches, so a value that only those give may be absent.",
      fix: "Wrap the DTO in `optional(…)` or `listOf(…)` in `.returns`.",
    },
    "arbiter.unhandled-agent": {
      rule: "An arbiter has an `@OnAnswer` method, or an entry in `criteria`, for every class whose answers it judges.",
      fix: "Add the method or the criterion.",
    },
    "arbiter.duplicate-agent": {
      rule: "An arbiter judges each class in one way.",
      fix: "Remove one of the two.",
    },
    "batch.not-a-strategy": {
      rule: "The second argument of `batchParallel` is a `@BatchParallelStrategy()` class, which extracts the items.",
      fix: "Name a class that has `@BatchParallelStrategy()` and an `extract(state)` method.",
    },
    "batch.invalid-target": {
      rule: "`batchParallel` runs an agent, an action, a pause or a workflow for each batch.",
      fix: "Name an agent, an action, a pause or a workflow as the target.",
    },
    "batch.invalid-option": {
      rule: "`concurrencyLimit`, `batchSize` and `maxItems` are whole numbers, 1 or more.",
      fix: "Correct the number.",
    },
  },
} as const satisfies CatalogueSection;
