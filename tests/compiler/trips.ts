/** A project with undos and pauses in both notations. */
export const TRIPS = `import { Action, action, Agent, AutoApproveChannel, catchError, chain, from, historyOf, node, oneOf, optional, pause } from "agboss";
import { start, TerminalUserChannel, toAction, toFinish, Tool, Workflow, WorkflowAction, WorkflowFinish, WorkflowPause, WorkflowStart } from "agboss";
import { Text } from "agboss/dto";

export class TripDto { @Text() city!: string; }
export class SeatDto { @Text() row!: string; }
export class ConsentDto { @Text() by!: string; }

@WorkflowStart({ name: "trip-workflow-start", input: TripDto }) export class TripStart {}
@WorkflowStart({ name: "refund-workflow-start", input: TripDto }) export class RefundStart {}
@WorkflowStart({ name: "tour-start", input: TripDto }) export class TourStart {}
@WorkflowStart({ name: "quick-start", input: TripDto }) export class QuickStart {}
@WorkflowStart({ name: "refunded-start", input: TripDto }) export class RefundedStart {}
@WorkflowFinish({ name: "done-workflow-finish", output: TripDto }) export class Done {}

@WorkflowPause({ name: "consent-pause", description: "Asks first", input: TripDto, output: ConsentDto })
export class ConsentPause {}
@Tool({ name: "charge", description: "Charges", input: TripDto, output: TripDto, channel: TerminalUserChannel })
export class Charge { run(trip: TripDto) { return trip; } }
@Tool({ name: "look", description: "Looks", input: TripDto, output: TripDto, channel: AutoApproveChannel })
export class Look { run(trip: TripDto) { return trip; } }

@Action({ name: "release-action", input: { seats: historyOf(SeatDto, { limit: 2 }), last: optional(oneOf(SeatDto, ConsentDto)) } })
export class ReleaseAction { execute() {} }
@Action({ name: "ticket-action" }) export class TicketAction { execute() {} }
@Action({ name: "seat-action", output: SeatDto, compensateWith: ReleaseAction, committedBy: TicketAction })
export class SeatAction { execute() { return { row: "1" }; } }
@WorkflowAction({ name: "apologise" }) export class Apologise { execute() {} }

@Workflow({ name: "refund-workflow", version: "1", flow: [
  start(RefundStart).returns(TripDto).toPause(ConsentPause).returns(ConsentDto).toAction(TicketAction).toFinish(Done),
] })
export class RefundWorkflow {}

@Agent({ name: "pay-agent", model: "m", prompt: "Pay.", input: {}, maxModelCalls: 2, tools: [Charge, ConsentPause], compensate: RefundWorkflow })
export class PayAgent {}
@Agent({ name: "look-agent", model: "m", prompt: "Look.", tools: [Look] }) export class LookAgent {}
@WorkflowAction({ name: "bill", compensate: RefundWorkflow }) export class Bill { execute() {} }

@Action({ name: "log-action" }) export class LogAction { execute() {} }
const paths = [
  start(TripStart).returns(TripDto).toAction(SeatAction).returns(SeatDto).toPause(ConsentPause),
  pause(ConsentPause).onError(Error, toAction(ReleaseAction)).returns(ConsentDto).toAction(TicketAction).toAgent(PayAgent).toAction(LogAction),
  action(ReleaseAction).onError(Error, toFinish(Done)).toFinish(Done),
  action(LogAction).toFinish(Done),
] as const;
@Workflow({ name: "trip-workflow", version: "1", flow: [...paths] }) export class TripWorkflow {}
@Workflow({ name: "reversed-workflow", version: "1", flow: [paths[3], paths[2], paths[1], paths[0]] })
export class ReversedWorkflow {}

@Workflow({ name: "tour", version: "1", flow: [
  chain(TourStart, TripWorkflow, node(SeatAction, "second-seat"), TicketAction, Done),
  catchError(TicketAction).compensateWith(Apologise),
  from(Apologise).next(Done),
] })
export class Tour {}
@Workflow({ name: "quick", version: "1", flow: [chain(QuickStart, LookAgent, Done)] }) export class Quick {}
@Workflow({ name: "refunded", version: "1", flow: [chain(RefundedStart, Bill, Done)] }) export class Refunded {}
`;
