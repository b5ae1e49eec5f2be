import {
  Action,
  catchError,
  chain,
  DecidedBy,
  from,
  Router,
  Workflow,
  WorkflowFinish,
  workflowOf,
} from "agboss";
import { Text } from "agboss/dto";
import { expect, test } from "vitest";
import { Stock, TaskDto, TaskStart } from "./components.js";
import { Staged } from "./stage.js";

// Data that passes through branches of several steps, which only transitions have.

export class DraftDto {
  @Text() body!: string;
}
export class NotesDto {
  @Text() body!: string;
}

@Action({ name: "write", input: { task: TaskDto }, output: DraftDto })
export class Write extends Staged {}

@Action({ name: "review", input: { draft: DraftDto }, output: NotesDto })
export class Review extends Staged {}

@Action({ name: "edit", input: { draft: DraftDto, notes: NotesDto }, output: DraftDto })
export class Edit extends Staged {}

@Action({ name: "polish", input: { draft: DraftDto }, output: DraftDto })
export class Polish extends Staged {}

@Action({ name: "wait" })
export class Wait extends Staged {}

@Router({ name: "again", decidedBy: DecidedBy.Code, maxVisits: 3, routes: [Edit, Wait] })
export class Again {
  route() {
    return Wait;
  }
}

@WorkflowFinish({ name: "publish", input: { draft: DraftDto, notes: NotesDto }, output: DraftDto })
export class Publish {
  finish({ draft }) {
    return draft.value;
  }
}

const begin = from(TaskStart).nextParallel(Write, Stock);

@Workflow({ name: "w", version: "1", flow: [begin, chain(Write, Review), from(Review, Stock).join(Publish)] })
export class InOrder {}

@Workflow({
  name: "w",
  version: "1",
  flow: [
    begin,
    chain(Write, Review, Again),
    from(Again).routes(),
    chain(Edit, Review),
    from(Wait, Stock).join(Publish),
  ],
})
export class LoopInBranch {}

@Workflow({
  name: "w",
  version: "1",
  flow: [begin, chain(Write, Review, Polish), from(Polish, Stock).join(Publish)],
})
export class OutdatedInBranch {}

@Workflow({
  name: "w",
  version: "1",
  flow: [begin, chain(Write, Review), from(Review, Stock).join(Polish), chain(Polish, Publish)],
})
export class OutdatedAfterJoin {}

@Workflow({
  name: "w",
  version: "1",
  flow: [
    chain(TaskStart, Write),
    from(Write).nextParallel(Review, Polish),
    from(Review, Polish).join(Publish),
  ],
})
export class OutdatedBySibling {}

@Workflow({
  name: "w",
  version: "1",
  flow: [from(TaskStart).nextParallel(Write, Review), from(Write, Review).join(Publish)],
})
export class GivenBySibling {}

@Workflow({
  name: "w",
  version: "1",
  flow: [begin, chain(Write, Review), catchError(Review).next(Publish), from(Review, Stock).join(Publish)],
})
export class SkippedByHandler {}

function errorsOf(workflow) {
  try {
    workflowOf(workflow);
    return [];
  } catch (error) {
    return error.violations.map(({ code, message }) => `${code} ${/^\w+ \w+ `\w+`/.exec(message)}`);
  }
}

test.for([
  { workflow: SkippedByHandler, errors: ["input.missing-on-path Publish needs `notes`"] },
  { workflow: InOrder, errors: [] },
  { workflow: LoopInBranch, errors: [] },
  { workflow: OutdatedInBranch, errors: ["input.outdated-on-path Publish reads `notes`"] },
  { workflow: OutdatedAfterJoin, errors: ["input.outdated-on-path Publish reads `notes`"] },
  { workflow: OutdatedBySibling, errors: ["input.outdated-on-path Publish reads `notes`"] },
  { workflow: GivenBySibling, errors: ["input.missing-on-path Review needs `draft`"] },
])("$workflow.name", ({ workflow, errors }) => {
  expect(errorsOf(workflow)).toEqual(errors);
});
