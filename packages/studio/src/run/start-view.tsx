import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { go, hrefOf } from "../address.js";
import type { Model, NewRun, Start } from "../api/index.js";
import { startHref } from "../flow/inspector.js";
import { ValueForm } from "../form/value-form.js";
import { Graph } from "../graph/graph.js";
import { marksOfReach } from "../graph/marks.js";
import { Trail } from "../graph/trail.js";
import { useAction } from "../net/use-action.js";
import { Icon } from "../ui/icon.js";
import { Empty } from "../ui/notice.js";

/** The input last typed for each start. It may be sensitive, so it lasts only as long as the page. */
const drafts = new Map<string, unknown>();
let lastUsed: string | undefined;

export function StartView({ model, query }: { model: Model; query: URLSearchParams }): VNode {
  const { starts, flows } = model;
  const start =
    starts.find(({ workflow, node }) => workflow === query.get("workflow") && node === query.get("node")) ??
    starts.find((one) => startHref(one) === lastUsed) ??
    starts[0];
  const flow = flows.find(({ name }) => name === start?.workflow);
  const marks = useMemo(() => flow && start && marksOfReach(flow, start.node), [flow, start]);
  if (!start || !flow) return <Empty icon="start" title="The project has no start" />;

  const choose = (chosen: Start | undefined): void => chosen && go(startHref(chosen), "replace");
  return (
    <>
      <div class="panel starter">
        <div class="section">
          <h2>Start a run</h2>
          <div class="field">
            <label for="start">Start</label>
            <select
              id="start"
              value={starts.indexOf(start)}
              onChange={({ currentTarget }) => choose(starts[Number(currentTarget.value)])}
            >
              {[...new Set(starts.map(({ workflow }) => workflow))].map((workflow) => (
                <optgroup key={workflow} label={workflow}>
                  {starts.map(
                    (one, index) =>
                      one.workflow === workflow && (
                        <option key={one.node} value={index}>
                          {one.node}
                        </option>
                      ),
                  )}
                </optgroup>
              ))}
            </select>
            {start.description && <p class="hint">{start.description}</p>}
          </div>
        </div>
        <StartForm
          key={startHref(start)}
          model={model}
          start={start}
          thread={query.get("thread")}
          owner={query.get("owner")}
        />
      </div>
      <div class="stage">
        <Graph
          flow={flow}
          marks={marks}
          selected={start.node}
          onSelect={(node) =>
            choose(starts.find((one) => one.workflow === flow.name && one.node === node?.name))
          }
          onOpen={(_node, workflow) => go(hrefOf(["flow", flow.name, workflow]))}
        >
          <Trail names={[flow.name]} onBack={() => undefined} />
        </Graph>
      </div>
    </>
  );
}

function StartForm({
  model,
  start,
  ...given
}: {
  model: Model;
  start: Start;
  thread: string | null;
  owner: string | null;
}): VNode {
  const { send, failure, isBusy } = useAction();
  const [caller, setCaller] = useState({ thread: given.thread ?? "", owner: given.owner ?? "" });
  const key = startHref(start);

  async function begin(input: unknown): Promise<void> {
    const { workflow, node } = start;
    const run: NewRun = {
      workflow,
      start: node,
      input,
      thread: caller.thread || undefined,
      owner: caller.owner || undefined,
    };
    const begun = await send<{ id: string }>("/api/runs", run);
    lastUsed = key;
    if (begun) go(hrefOf(["runs", begun.id]));
  }

  return (
    <div class="section">
      <ValueForm
        label="Input"
        type={start.input}
        dtos={model.dtos}
        initial={drafts.get(key)}
        failure={failure}
        onChange={(value) => drafts.set(key, value)}
        onSubmit={(value) => void begin(value)}
      >
        <details class="more-options" open={given.thread !== null}>
          <summary>
            <Icon name="chevron" /> Thread and owner
          </summary>
          {(["thread", "owner"] as const).map((name) => (
            <label key={name} class="field">
              <span class="label">{name === "thread" ? "Thread" : "Owner"}</span>
              <input
                type="text"
                placeholder={name === "thread" ? "A new one" : "None"}
                value={caller[name]}
                onInput={({ currentTarget }) => setCaller({ ...caller, [name]: currentTarget.value })}
              />
            </label>
          ))}
        </details>
        <div class="actions submit">
          <button type="submit" class="primary" aria-disabled={isBusy}>
            <Icon name={isBusy ? "spinner" : "start"} /> Start run
          </button>
          <span class="hint">
            <kbd>Ctrl</kbd> <kbd>Enter</kbd>
          </span>
        </div>
      </ValueForm>
    </div>
  );
}
