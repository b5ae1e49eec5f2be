import type { VNode } from "preact";
import { hrefOf } from "../address.js";
import type { Run } from "../api/index.js";
import { runPath } from "../net/request.js";
import { useAction } from "../net/use-action.js";
import { dollars, duration, moment, shortId } from "../ui/format.js";
import { Icon } from "../ui/icon.js";
import { Json } from "../ui/json.js";
import { FailureNotice, Notice } from "../ui/notice.js";
import { Copyable, Facts, Section, StatusBadge } from "../ui/parts.js";

export function RunHead({ run, onChange }: { run: Run; onChange: () => void }): VNode {
  const { id, status, workflow, start, thread, owner, startedAt, updatedAt, spend, forkedFrom } = run;
  const { send, failure, isBusy } = useAction();
  const act = (path: string, body = {}): void => void send(runPath(id, path), body).then(onChange);
  const isActive = status === "running" || status === "paused";
  const unknown = spend.callsWithUnknownCost;
  const figures = [
    ["Duration", duration((isActive ? Date.now() : Date.parse(updatedAt)) - Date.parse(startedAt))],
    ["Model calls", spend.calls.toLocaleString("en")],
    [
      "Tokens in / out",
      `${spend.inputTokens.toLocaleString("en")} / ${spend.outputTokens.toLocaleString("en")}`,
    ],
    [
      "Spend",
      unknown > 0 && unknown === spend.calls
        ? "unknown"
        : `${unknown > 0 ? "≥ " : ""}${dollars(spend.totalUsd)}`,
    ],
  ];
  return (
    <div class="section">
      <div class="run-title">
        <h2>Run {shortId(id)}</h2>
        <span role="status" aria-label="Status">
          <StatusBadge status={status} />
        </span>
        {isActive ? (
          <button type="button" class="danger" aria-disabled={isBusy} onClick={() => act("/cancel")}>
            <Icon name="close" /> Cancel run
          </button>
        ) : (
          <a class="button" href={hrefOf(["start"], { workflow, node: start, thread, owner })}>
            Next turn
          </a>
        )}
      </div>
      <details class="more-options">
        <summary>
          <Icon name="chevron" /> {workflow} {run.version} · {moment(startedAt)}
        </summary>
        <Facts
          facts={[
            ["Run", <Copyable key="run" text={id} />],
            ["Thread", <Copyable key="thread" text={thread} />],
            ["Owner", owner],
          ]}
        />
      </details>
      {forkedFrom && (
        <p class="hint">
          Forked from{" "}
          <a href={hrefOf(["runs", forkedFrom.executionId])}>run {shortId(forkedFrom.executionId)}</a> at{" "}
          <code>{forkedFrom.step}</code>
        </p>
      )}
      <dl class="figures">
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {failure && (
        <FailureNotice failure={failure}>
          {failure.code === "run.incompatible-version" && (
            <button type="button" class="danger" onClick={() => act("/cancel", { force: true })}>
              Drop it without undoing
            </button>
          )}
        </FailureNotice>
      )}
      {run.isStranded && !run.unreadable && (
        <Notice
          tone="warning"
          title="The studio is not driving this run."
          actions={
            <button type="button" aria-disabled={isBusy} onClick={() => act("/continue")}>
              Continue here
            </button>
          }
        >
          Another process has it, its process died, or its pause has expired.
        </Notice>
      )}
    </div>
  );
}

export function RunOutcome({ run: { status, error, output, finish, undos } }: { run: Run }): VNode {
  return (
    <>
      {error && status === "failed" && (
        <div class="section">
          <FailureNotice failure={error} />
        </div>
      )}
      {output !== undefined && (
        <Section title="Output">
          <Json value={output} />
          <p class="hint">from {finish}</p>
        </Section>
      )}
      {undos.length > 0 && (
        <Section title="Undo">
          {undos.map(({ key, undo, status, error }) => (
            <p
              key={key}
              class={`undo is-${{ done: "finished", failed: "failed", unknown: "paused" }[status]}`}
            >
              <Icon name="undo" />
              <span>
                <strong>{key}</strong> {status === "done" && `was undone by ${undo ?? "its undo"}.`}
                {status === "failed" && `was not undone: ${error ?? "its undo failed."}`}
                {status === "unknown" && "may have acted, and was not undone. Check it by hand."}
              </span>
            </p>
          ))}
        </Section>
      )}
    </>
  );
}
