import type { VNode } from "preact";
import { asFields } from "../form/types.js";
import { dollars, duration } from "../ui/format.js";
import { Icon } from "../ui/icon.js";
import { Json } from "../ui/json.js";
import { FailureNotice } from "../ui/notice.js";
import type { Happening, Step } from "./story.js";

export function StepDetail({ step: { happenings, output, error, state, routes } }: { step: Step }): VNode {
  const last = happenings.findLast((one) => one.kind === "text");
  const isSaid = last !== undefined && asFields(output).text === last.text;
  const hasOutput = output !== undefined && !isSaid;
  return (
    <>
      {happenings.map((one) => (
        <Line
          key={one.kind + one.id}
          happening={one}
          isLive={state === "running" && one === happenings.at(-1)}
        />
      ))}
      {hasOutput && <Json value={output} />}
      {error && <FailureNotice failure={error} />}
      {happenings.length === 0 && !hasOutput && !error && (
        <p class="hint">
          {state === "running"
            ? "Working…"
            : routes
              ? `Chose ${routes.join(", ") || "no route"}.`
              : "It gave no value."}
        </p>
      )}
    </>
  );
}

function Line({ happening, isLive }: { happening: Happening; isLive: boolean }): VNode {
  switch (happening.kind) {
    case "text":
      return <p class={`said${isLive ? " is-live" : ""}`}>{happening.text}</p>;
    case "model": {
      const { model, caller, inputTokens, outputTokens, costUsd } = happening.call;
      const figures = [
        caller.includes(":") && caller,
        inputTokens !== undefined && `${inputTokens.toLocaleString("en")} in`,
        outputTokens !== undefined && `${outputTokens.toLocaleString("en")} out`,
        costUsd === undefined ? "cost unknown" : dollars(costUsd),
      ];
      return (
        <p class="happening">
          <Icon name="model" />
          <span>{model}</span>
          <span class="hint">{figures.filter(Boolean).join(" · ")}</span>
        </p>
      );
    }
    case "tool": {
      const { call, end } = happening;
      const outcome = !end ? "called" : end.error === undefined ? "returned" : "gave no result";
      return (
        <details>
          <summary class="happening">
            <Icon name="tool" />
            <strong>{call.tool}</strong>
            <span class="hint">
              {outcome}
              {end && ` · ${duration(Date.parse(end.at) - Date.parse(call.at))}`}
            </span>
            <Icon name="chevron" />
          </summary>
          {call.args !== undefined && <Labelled label="Arguments" value={call.args} />}
          {end?.result !== undefined && <Labelled label="Result" value={end.result} />}
          {end?.error !== undefined && <p class="issue">{end.error}</p>}
        </details>
      );
    }
    case "pause": {
      const { pause, outcome } = happening;
      return (
        <details>
          <summary class="happening">
            <Icon name="pause" />
            <span>
              Asked {pause.role ?? "the owner"} {pause.tool && `about ${pause.tool}`}
            </span>
            <span class={`outcome is-${outcome ?? "paused"}`}>{outcome ?? "waiting"}</span>
            <Icon name="chevron" />
          </summary>
          <Json value={pause.args} />
        </details>
      );
    }
  }
}

function Labelled({ label, value }: { label: string; value: unknown }): VNode {
  return (
    <figure>
      <figcaption class="hint">{label}</figcaption>
      <Json value={value} />
    </figure>
  );
}
