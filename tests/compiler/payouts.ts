/** A project whose tools need approval, in an application with a store and contexts of its own. */
export const PAYOUTS = {
  "src/dtos.ts": `
import { Decimal, ListOf, Nested, OneOfDto, RecordOf, Text } from "agboss/dto";

export class AccountDto {
  @Text() holder!: string;
  @Text({ sensitive: true }) iban!: string;
  @Nested(() => AccountDto, { optional: true }) fallback?: AccountDto;
}

export class VoucherDto {
  @Text() label!: string;
}

class Authorised {
  @Decimal({ sensitive: true }) pin!: number;
}

export class PayoutDto extends Authorised {
  @Decimal() amount!: number;
  @ListOf(Text, { sensitive: true, optional: true }) codes?: string[];
  @ListOf(AccountDto) accounts!: AccountDto[];
  @RecordOf(AccountDto) byBank!: Record<string, AccountDto>;
  @OneOfDto([AccountDto, VoucherDto], { nullable: true }) to!: AccountDto | VoucherDto | null;
}

export class ReceiptDto {
  @Text() id!: string;
}
`,
  "src/roles.ts": `
import { ChannelOf, ChannelRole, DecidedBy, PauseAnswerer, ReplyInterpretation, ReplyInterpreter, type ReplyInterpreterHandler, type ReplyInterpreterInput } from "agboss";
import { PayoutDto, VoucherDto } from "./dtos.js";

@ReplyInterpreter({ name: "payout-reply-interpreter", decidedBy: DecidedBy.Code })
export class PayoutInterpreter implements ReplyInterpreterHandler<PayoutInterpreter> {
  interpret({ ask, reply }: ReplyInterpreterInput<PayoutInterpreter>): ReplyInterpretation<PayoutInterpreter> {
    if (reply !== "half") return ReplyInterpretation.notUnderstood({ reason: "Say half." });
    return ReplyInterpretation.understood({ approved: true, overrideArguments: { ...ask.arguments, amount: ask.arguments.amount / 2 } });
  }
}

@ChannelRole({ name: "treasurer", approves: PayoutDto, answeredBy: PauseAnswerer.Channel, replyInterpreter: PayoutInterpreter })
export abstract class Treasurer extends ChannelOf<Treasurer> {}

@ReplyInterpreter({ name: "voucher-reply-interpreter", model: "test/chat", prompt: "Be {{tone}}.", promptVariables: { tone: "strict" } })
export class VoucherInterpreter {}

@ChannelRole({ name: "customer", approves: VoucherDto, answeredBy: PauseAnswerer.ThreadOwner, replyInterpreter: VoucherInterpreter })
export abstract class Customer extends ChannelOf<Customer> {}
`,
  "src/contexts.ts": `
import { ExecutionContext, TenantContext } from "agboss";
import { Text } from "agboss/dto";

export class BankTenant extends TenantContext {
  @Text({ default: "free" }) readonly plan!: string;
}

export class BankExecution extends ExecutionContext {
  declare readonly tenant: BankTenant;
}
`,
  "src/tools.ts": `
import { TerminalUserChannel, Tool, type ToolHandler } from "agboss";
import { days } from "agboss/units";
import { BankExecution } from "./contexts.js";
import { PayoutDto, ReceiptDto, VoucherDto } from "./dtos.js";
import { Treasurer } from "./roles.js";

@Tool({ name: "pay", description: "Pays", input: PayoutDto, output: ReceiptDto, channel: Treasurer, expiresAfter: days(2), deps: [BankExecution] })
export class PayTool implements ToolHandler<PayoutDto, ReceiptDto> {
  constructor(private readonly execution: BankExecution) {}
  needsApproval({ amount }: PayoutDto) { return amount > 100; }
  run() { return { id: this.execution.tenant.plan }; }
}

@Tool({ name: "gift", description: "Gives", input: VoucherDto, output: ReceiptDto, channel: TerminalUserChannel })
export class GiftTool {
  run() { return { id: "gift" }; }
}
`,
  "src/app.ts": `
import { Agent, Application, Channel, type ChannelAsk, ChannelOutcome, start, type StoredRunContext, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { provideSqlite } from "agboss/sqlite";
import { BankExecution, BankTenant } from "./contexts.js";
import { Treasurer } from "./roles.js";
import { GiftTool, PayTool } from "./tools.js";

@Channel({ name: "desk" })
export class DeskChannel extends Treasurer {
  async send({ value }: ChannelAsk<Treasurer>): Promise<ChannelOutcome<Treasurer>> {
    if (value.arguments.amount > 500) return ChannelOutcome.awaitReply();
    return ChannelOutcome.decided({ approved: true, overrideArguments: { ...value.arguments, amount: 100 } });
  }
}

@WorkflowStart({ name: "bank-workflow-start", input: WorkflowStartTextDto })
export class BankStart {}

@Agent({ name: "teller-agent", model: "test/chat", prompt: "Help.", tools: [PayTool, GiftTool] })
export class TellerAgent {}

@WorkflowFinish({ name: "bank-workflow-finish", output: WorkflowFinishTextDto })
export class BankFinish {}

@Workflow({
  name: "bank-workflow",
  version: "1",
  flow: [start(BankStart).returns(WorkflowStartTextDto).toAgent(TellerAgent).toFinish(BankFinish)],
})
export class BankWorkflow {}

@Application({
  name: "bank",
  version: "1",
  workflows: [BankWorkflow],
  providers: [DeskChannel, provideSqlite({ path: "bank.db" })],
  tenantContext: BankTenant,
  executionContext: BankExecution,
  restoreContext: ({ owner }: StoredRunContext) => ({ owner }),
})
export class Bank {}
`,
};
