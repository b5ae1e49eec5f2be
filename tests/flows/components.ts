import { Action, type FinishHandler, type InputOf, WorkflowFinish, WorkflowStart } from "agboss";
import { Integer, listOf, optional, PlainTextDto, StepFailureDto, Text } from "agboss/dto";
import { Staged } from "./stage.js";

export class TaskDto {
  @Text() task!: string;
}
export class PriceDto {
  @Integer() cents!: number;
}
export class StockDto {
  @Integer() count!: number;
}

export class OutOfStock extends Error {}

@WorkflowStart({ name: "task-workflow-start", input: TaskDto })
export class TaskStart {}

@WorkflowStart({ name: "tasks-workflow-start", input: listOf(TaskDto) })
export class TasksStart {}

@Action({ name: "price-action", input: { task: TaskDto }, output: PriceDto })
export class Price extends Staged {}

@Action({ name: "bid-action", input: { task: TaskDto }, output: PriceDto })
export class Bid extends Staged {}

@Action({ name: "offer-action", input: { task: TaskDto }, output: PriceDto })
export class Offer extends Staged {}

@Action({ name: "stock-action", input: { task: TaskDto }, output: StockDto })
export class Stock extends Staged {}

const everything = {
  price: optional(PriceDto),
  prices: optional(listOf(PriceDto)),
  stock: optional(StockDto),
  failure: optional(StepFailureDto),
  failures: optional(listOf(StepFailureDto)),
};

/** Returns the scope as it finds it; `scopeOf` reads that back. */
@WorkflowFinish({ name: "report-workflow-finish", input: everything, output: PlainTextDto })
export class Report implements FinishHandler<Report> {
  finish(input: InputOf<Report>) {
    return {
      text: JSON.stringify(
        Object.fromEntries(Object.entries(input).map(([name, { value }]) => [name, value])),
      ),
    };
  }
}

export function scopeOf(result) {
  if (result instanceof Error) throw result;
  return JSON.parse(result.output.text);
}
