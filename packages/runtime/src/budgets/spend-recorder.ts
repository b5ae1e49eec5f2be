import type { SpendRecord } from "@agboss/core";
import { type ServiceSpend, SpendRecorder } from "../authoring/budgets.js";
import type { Frame } from "../context/live-context.js";
import { payerOf } from "../effects/model-call.js";
import { AgbossError } from "../errors/agboss-error.js";
import { randomId } from "../random-id.js";
import { MONEY } from "../settings/rules.js";
import { ledgerRecord } from "./ledger-record.js";
import { dayOf } from "./period.js";

export class SpendOutsideStepError extends AgbossError {
  override name = "SpendOutsideStepError";

  constructor() {
    super(
      "spend.outside-step",
      "A cost was recorded while no step was running. Record it in a tool or an action, before that returns.",
    );
  }
}

/** The value of `SpendRecorder`. `current` gives the running step, if there is one. */
export class LiveSpendRecorder<Step> extends SpendRecorder {
  constructor(
    private readonly current: () => Step | undefined,
    private readonly bill: (step: Step, spend: ServiceSpend) => void,
  ) {
    super();
  }

  record({ service, cost }: Partial<Record<keyof ServiceSpend, unknown>> = {}): void {
    const step = this.current();
    if (step === undefined) throw new SpendOutsideStepError();
    const [expected, isMoney] = MONEY;
    if (typeof service !== "string" || !/^\P{Cc}+$/u.test(service) || !isMoney(cost)) {
      const message = `\`record\` takes the name of a \`service\`, and as its \`cost\` ${expected}.`;
      throw new AgbossError("option.invalid", message);
    }
    this.bill(step, { service, cost });
  }
}

export function billStep({ attempt, visit, component }: Frame, { service, cost }: ServiceSpend): void {
  const { run, effect } = attempt;
  const { app, budget } = run;
  // Other runs must see it before this step ends, and the entry of an aborted step is written already.
  const isUrgent = attempt.isAborted || app.budgets.sharedAmong(budget.maxSpend).length > 0;
  const ledgerId = isUrgent ? randomId() : undefined;
  const spend: SpendRecord = {
    caller: payerOf(component.part, visit),
    category: "tools",
    model: service,
    costUsd: cost.usd,
    costSource: "tool",
    ...(ledgerId !== undefined && { ledgerId }),
  };
  attempt.bill(spend);
  budget.add(effect.key, spend);
  if (ledgerId === undefined) return;
  const record = ledgerRecord(run, ledgerId, dayOf(app.now()), spend);
  // The journal's writer saves it again, and reports a store that fails.
  void (async () => app.store.ledger.saveAll([record]))().catch(() => undefined);
}
