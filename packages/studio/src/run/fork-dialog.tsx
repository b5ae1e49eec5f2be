import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { go, hrefOf } from "../address.js";
import type { ForkNode, ForkPlan, Run } from "../api/index.js";
import { runPath } from "../net/request.js";
import { useAction } from "../net/use-action.js";
import { useQuery } from "../net/use-query.js";
import { counted } from "../ui/format.js";
import { Icon, KindIcon } from "../ui/icon.js";
import { FailureNotice, Notice } from "../ui/notice.js";
import { Section } from "../ui/parts.js";

interface Props {
  readonly run: Run;
  readonly step: string;
  /** The plan is made again for each new app. */
  readonly generation: number;
  readonly onClose: () => void;
}

/** Shows what a fork would do, and does it only when asked. */
export function ForkDialog({ run, step, generation, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { value: plan, failure: unplanned } = useQuery<ForkPlan>(
    runPath(run.id, `/fork?${new URLSearchParams({ step }).toString()}`),
    generation,
  );
  const { send, failure = unplanned, isBusy } = useAction();
  const undone = plan?.undos.filter(({ wasUndone }) => wasUndone) ?? [];
  async function fork(): Promise<void> {
    const begun = await send<{ id: string }>(runPath(run.id, "/fork"), { step, app: plan?.app });
    if (begun) go(hrefOf(["runs", begun.id]));
  }
  return (
    <dialog ref={dialog} class="dialog" aria-labelledby="fork-title" onClose={onClose}>
      <div class="section heading">
        <KindIcon kind="fork" />
        <div>
          <h2 id="fork-title">Fork from {step}</h2>
          <p class="hint">A new run reuses what came before this step, and goes on under today's code.</p>
        </div>
      </div>
      <div class="dialog-body">
        {undone.length > 0 && (
          <div class="section">
            <Notice
              tone="warning"
              title={`The first run has undone ${undone.map(({ key }) => key).join(", ")}.`}
            >
              The fork goes on as if that still stood. Fork from an earlier step to do it again.
            </Notice>
          </div>
        )}
        {plan && plan.refusal === undefined && <Plan plan={plan} />}
        {(failure ?? plan?.refusal) && (
          <div class="section">
            {failure && <FailureNotice failure={failure} />}
            {plan?.refusal && (
              <Notice tone="error" title="Today's code cannot go on from here.">
                Fork from an earlier step: {plan.refusal}.
              </Notice>
            )}
          </div>
        )}
      </div>
      <div class="section actions">
        <button type="button" autofocus onClick={() => dialog.current?.close()}>
          Close
        </button>
        <button
          type="button"
          class="primary"
          disabled={!plan || plan.refusal !== undefined}
          aria-disabled={isBusy}
          onClick={() => void fork()}
        >
          <Icon name="fork" /> Fork and run
        </button>
      </div>
    </dialog>
  );
}

function Plan({ plan: { runsNow, mayRun, reused, undos } }: { plan: ForkPlan }): VNode {
  return (
    <>
      <Section title="Runs now, for real">
        {runsNow.length === 0 && <p class="hint">Nothing runs at once.</p>}
        {runsNow.map(({ key, effect, tool, node }) => (
          <Line key={key} node={node} name={key} text={effectText(effect, tool, node)} />
        ))}
      </Section>
      {mayRun.length > 0 && (
        <Section title="May run after that, for real">
          {mayRun.map((node) => (
            <Line key={node.workflow + node.name} node={node} name={node.name} text={abilitiesOf(node)} />
          ))}
        </Section>
      )}
      <Section title="Reused, and not run again">
        {reused.length === 0 && <p class="hint">Only the input.</p>}
        {reused.length > 0 && (
          <details class="more-options" open={reused.length <= 8}>
            <summary>
              <Icon name="chevron" /> {counted(reused.length, "outcome")}
            </summary>
            {reused.map(({ key, type, detail }, index) => (
              <p key={index}>
                <code>{key ?? type}</code> <span class="hint">{detail}</span>
              </p>
            ))}
          </details>
        )}
        {undos.map(({ key, isShared }) => (
          <p key={key} class="hint">
            If the fork fails, <code>{key}</code>{" "}
            {isShared
              ? "is undone as a whole, with what it did in the first run."
              : "is not undone: it belongs to the first run."}
          </p>
        ))}
      </Section>
    </>
  );
}

function Line({ node, name, text }: { node: ForkNode; name: string; text: string }): VNode {
  return (
    <p class="plan-line">
      <KindIcon kind={node.isUndo ? "undo" : node.kind === "arbiter" ? "join" : node.kind} />
      <span>
        <strong>{name}</strong> <span class="hint">{text}</span>
      </span>
    </p>
  );
}

function effectText(
  effect: ForkPlan["runsNow"][number]["effect"],
  tool: string | undefined,
  node: ForkNode,
): string {
  if (effect === "ask") return tool === undefined ? "asks its question" : `may ask about ${tool}`;
  if (effect === "tool") return `calls ${tool ?? "a tool"}`;
  if (effect === "extract") return "makes a batch's items";
  return effect === "stage" ? "runs a check or a search" : abilitiesOf(node);
}

function abilitiesOf({ kind, model, tools, stages, isUndo }: ForkNode): string {
  const abilities = [
    isUndo && "undoes a step",
    model !== undefined && `asks ${model}`,
    tools.length > 0 && `may call ${tools.map(({ name }) => name).join(", ")}`,
    stages.length > 0 && `with ${stages.join(", ")}`,
  ];
  return (
    abilities.filter(Boolean).join(" · ") || (kind === "action" || kind === "router" ? "runs its code" : kind)
  );
}
