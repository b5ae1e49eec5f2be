/** The text that every part of the page has to leave as text. */
export const MARKUP = `<img src=x onerror="window.injected=1"><b>bold</b>`;

/** A project with every kind of node and edge. A trip's city can make its last action fail, wait or crash. */
export const TRAVEL = `import { Action, Agent, Application, caseOf, Channel, ChannelOf, ChannelOutcome, ChannelRole, DecidedBy, action, type InputOf, listOf, oneOf, PauseAnswerer, route, type Route, Router, start, TerminalUserChannel, toAction, Tool, variant, VisitsLimitExceededError, Workflow, WorkflowFinish, WorkflowPause, WorkflowStart } from "agboss";
import { DateOnly, Email, Flag, Integer, ListOf, Nested, OneOf, OneOfDto, RecordOf, Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";

declare const console: { error(text: string): void };
declare const process: { exit(code: number): never };
declare function setTimeout(callback: () => void): void;
const WAITS = true;

export class TravellerDto { @Text({ maxLength: 60 }) name!: string; @Integer({ min: 0, max: 120, default: 30 }) age!: number; }
export class ContactDto { @Email() email!: string; @Text({ sensitive: true }) passport!: string; }
export class CardDto { @Text({ maxLength: 30 }) card!: string; }
export class VoucherDto { @Integer() voucher!: number; }
export class TripDto {
  @Text({ maxLength: 80, example: "Lisbon" }) city!: string;
  @OneOf({ values: ["economy", "business"] }) cabin!: "economy" | "business";
  @Nested(ContactDto) contact!: ContactDto;
  @ListOf(TravellerDto, { minItems: 1 }) travellers!: TravellerDto[];
  @DateOnly({ optional: true }) leaves?: string;
  @Flag({ default: false }) insured!: boolean;
  @OneOfDto([CardDto, VoucherDto], { optional: true }) payment?: CardDto | VoucherDto;
  @RecordOf(Integer, { optional: true }) bags?: Record<string, number>;
}
export class SumDto { @Integer() cents!: number; @Text({ sensitive: true, optional: true }) account?: string; }
export class FareDto { @Integer() cents!: number; }
export class DearDto { @Integer() by!: number; }
export class BookingDto { @Text() code!: string; }
export class ConsentDto { @Flag() agreed!: boolean; @Integer({ min: 1 }) seats!: number; }
export class TicketDto { @Text() text!: string; @Nested(ContactDto) contact!: ContactDto; }

@Tool({ name: "refund-tool", description: "Refunds a sum", input: SumDto, output: SumDto, channel: TerminalUserChannel })
export class Refund { run(sum: SumDto) { return sum; } }

@ChannelRole({ name: "manager", approves: SumDto, answeredBy: PauseAnswerer.Channel })
export abstract class Manager extends ChannelOf<Manager> {}

@Channel({ name: "manager-channel" })
export class ManagerChannel extends Manager { send() { return ChannelOutcome.awaitReply<Manager>(); } }

@Tool({ name: "credit-tool", description: "Credits a sum", input: SumDto, output: SumDto, channel: Manager })
export class Credit { run(sum: SumDto) { return sum; } }

@Agent({ name: "desk-agent", description: ${JSON.stringify(MARKUP)}, prompt: ${JSON.stringify(`Help the traveller. ${MARKUP}`)}, model: "scripted", tools: [Refund, Credit] })
export class DeskAgent {}

@Action({ name: "air-action", output: FareDto })
export class Air { execute() { return { cents: 300 }; } }

@Action({ name: "rail-action", output: FareDto })
export class Rail { execute() { return { cents: 200 }; } }

@Action({ name: "compare-action", input: { fares: listOf(FareDto) }, output: oneOf(SumDto, DearDto) })
export class Compare { execute({ fares }: InputOf<Compare>) { return variant(SumDto, { cents: fares.value.length }); } }

@Action({ name: "haggle-action", output: listOf(FareDto), maxVisits: 2 })
export class Haggle { execute() { return [{ cents: 100 }]; } }

@WorkflowStart({ name: "quote-workflow-start", input: TripDto })
export class QuoteStart {}

@WorkflowFinish({ name: "quote-workflow-finish", output: SumDto })
export class Quoted {}

@Action({ name: "list-price-action", output: SumDto })
export class ListPrice { execute() { return { cents: 900 }; } }

@Workflow({
  name: "quote-workflow",
  version: "1",
  flow: [
    start(QuoteStart).returns(TripDto).toParallelActions(Air, Rail).join().returns(listOf(FareDto)).toAction(Compare),
    action(Compare).returns(oneOf(SumDto, DearDto)).switch(caseOf(SumDto).toFinish(Quoted), caseOf(DearDto).toAction(Haggle)),
    action(Haggle).onError(VisitsLimitExceededError, toAction(ListPrice).returns(SumDto).toFinish(Quoted)).returns(listOf(FareDto)).toAction(Compare),
  ],
})
export class QuoteWorkflow {}

@Action({ name: "release-action" })
export class Release { execute() { console.error("released!"); } }

@Action({ name: "book-action", output: BookingDto, compensateWith: Release })
export class Book { execute() { console.error("booked!"); return { code: "B-1" }; } }

@WorkflowPause({ name: "consent-pause", description: "Asks for consent", input: SumDto, output: ConsentDto })
export class ConsentPause {}

@Router({ name: "cabin-router", description: "Asks first for a dear cabin", decidedBy: DecidedBy.Code, input: { trip: TripDto }, routes: [{ target: ConsentPause, prompt: "For business" }, { target: Book }] })
export class CabinRouter { route({ trip }: InputOf<CabinRouter>): Route<CabinRouter> { return trip.value.cabin === "business" ? ConsentPause : Book; } }

@Action({ name: "ticket-action", input: { trip: TripDto, booking: BookingDto }, output: TicketDto })
export class Ticket {
  async execute({ trip: { value: { city, contact } } }: InputOf<Ticket>) {
    console.error("ticketing " + city + "!");
    if (city === "Atlantis") throw new Error("Atlantis has no airport");
    if (city === "Exit") process.exit(3);
    if (city === "Timer") setTimeout(() => { throw new Error("thrown in a timer"); });
    if (city === "Limbo" && WAITS) await new Promise(() => undefined);
    return { text: "Off to " + city, contact };
  }
}

@WorkflowStart({ name: "desk-workflow-start", description: "A traveller writes", input: WorkflowStartTextDto })
export class DeskStart {}

@WorkflowStart({ name: "trip-workflow-start", description: "Books a trip", input: TripDto })
export class TripStart {}

@WorkflowFinish({ name: "answer-workflow-finish", output: WorkflowFinishTextDto })
export class Answered {}

@WorkflowFinish({ name: "ticket-workflow-finish", output: TicketDto })
export class Ticketed {}

@Workflow({
  name: "travel-workflow",
  version: "1",
  flow: [
    start(DeskStart).returns(WorkflowStartTextDto).toAgent(DeskAgent).toFinish(Answered),
    start(TripStart).returns(TripDto).toWorkflow(QuoteWorkflow).returns(SumDto).toRouter(CabinRouter)
      .chooseOne(route(ConsentPause).returns(ConsentDto).toAction(Book), route(Book)),
    action(Book).returns(BookingDto).toAction(Ticket).returns(TicketDto).toFinish(Ticketed),
  ],
})
export class TravelWorkflow {}

@Application({ name: "travel", version: "1", workflows: [TravelWorkflow], providers: [ManagerChannel] })
export class TravelApplication {}
`;

/** An edit after which one path reaches the ticket without a booking. */
export const WITHOUT_BOOKING = TRAVEL.replace("(ConsentDto).toAction(Book)", "(ConsentDto).toAction(Ticket)");

export const PASSPORT = "P-secret-77";

export function trip(city: string, cabin = "economy") {
  const input = {
    city,
    cabin,
    contact: { email: "a@example.com", passport: PASSPORT },
    travellers: [{ name: "A" }],
  };
  return { workflow: "travel-workflow", start: "trip-workflow-start", input };
}

export function message(text: string) {
  return { workflow: "travel-workflow", start: "desk-workflow-start", input: { text } };
}
