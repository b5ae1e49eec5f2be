import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Flow, Model, Run, RunEvent } from "../api/index.js";
import { Graph } from "../graph/graph.js";
import { Trail } from "../graph/trail.js";
import { runPath } from "../net/request.js";
import { useQuery } from "../net/use-query.js";
import { useStream } from "../net/use-stream.js";
import { Icon } from "../ui/icon.js";
import { Empty, FailureNotice } from "../ui/notice.js";
import { ForkDialog } from "./fork-dialog.js";
import { PauseCard } from "./pause-card.js";
import { marksOfRun, nodesOn } from "./progress.js";
import { RunHead, RunOutcome } from "./run-summary.js";
import { type Step, Story } from "./story.js";
import { Journal, Timeline } from "./timeline.js";

const REFRESH_MS = 2000;

export function RunView({ id, model, generation }: { id: string; model: Model; generation: number }): VNode {
  const [{ story }, setStory] = useState(() => ({ story: new Story() }));
  const [changes, setChanges] = useState(0);
  const { value: run, failure } = useQuery<Run>(
    runPath(id),
    [generation, story.turns, changes].join(),
    (latest) => (latest && !isActive(latest) ? undefined : REFRESH_MS),
  );
  // A run that has ended goes on if it is retried from elsewhere.
  const isFollowed = run && !run.unreadable && (!story.isOver || isActive(run));
  useStream<RunEvent>(isFollowed ? runPath(id, "/events") : undefined, (events, isFirst) =>
    setStory((last) => {
      const next = isFirst ? new Story() : last.story;
      for (const event of events) next.take(event);
      return { story: next };
    }),
  );
  /** The nodes that were drilled into, and the one selected there. */
  const [{ within, selected }, setPlace] = useState<{
    within: readonly string[];
    selected?: string | undefined;
  }>({ within: [] });
  const [forked, setForked] = useState<string>();
  const flows = run ? flowsAlong(model, run.workflow, within) : [];
  const flow = flows.length > within.length ? flows.at(-1) : undefined;
  const marks = useMemo(
    () => (run && flow && !run.unreadable ? marksOfRun(model, run, story.steps, flow, within) : undefined),
    [model, run?.finish, !run?.unreadable, flow, within, story, story.moves],
  );

  if (!run) {
    return failure ? (
      <Empty icon="alert" title={failure.message}>
        <a href="#/runs">Back to the history</a>
      </Empty>
    ) : (
      <Empty icon="spinner" title="Reading the run…" />
    );
  }
  const pathOf = ({ key }: Step): string[] => nodesOn(model, run.workflow, key);
  const isSelected = (step: Step): boolean =>
    selected !== undefined && [...within, selected].every((node, depth) => pathOf(step)[depth] === node);
  const nested = flow?.nodes.find(({ name, workflow }) => name === selected && workflow !== undefined);
  const latest = story.steps.at(-1);
  const refresh = (): void => setChanges((count) => count + 1);
  return (
    <>
      <div class="stage">
        {flow ? (
          <Graph
            flow={flow}
            marks={marks}
            selected={selected}
            followed={latest ? pathOf(latest)[within.length] : run.start}
            onSelect={(node) => setPlace({ within, selected: node?.name })}
            onOpen={({ name }) => setPlace({ within: [...within, name] })}
          >
            <Trail
              names={flows.map(({ name }) => name)}
              onBack={(length) => setPlace({ within: within.slice(0, length - 1) })}
            />
            {nested && (
              <button
                type="button"
                class="drill"
                onClick={() => setPlace({ within: [...within, nested.name] })}
              >
                <Icon name="workflow" /> Open {nested.name}
              </button>
            )}
          </Graph>
        ) : (
          <Empty icon="workflow" title="Today's code has no such workflow" />
        )}
      </div>
      <aside class="panel run" aria-label="Run">
        <RunHead run={run} onChange={refresh} />
        {failure && (
          <div class="section">
            <FailureNotice failure={failure} />
          </div>
        )}
        {run.pauses.map((pause) => (
          <PauseCard key={pause.id} run={run} pause={pause} dtos={model.dtos} onAnswered={refresh} />
        ))}
        <RunOutcome run={run} />
        {run.unreadable ? (
          <Journal {...run.unreadable} onFork={setForked} />
        ) : (
          <Timeline
            run={run}
            steps={story.steps}
            isSelected={isSelected}
            onShow={(step) => setPlace({ within: pathOf(step).slice(0, -1), selected: pathOf(step).at(-1) })}
            onFork={setForked}
          />
        )}
      </aside>
      {forked !== undefined && (
        <ForkDialog run={run} step={forked} generation={generation} onClose={() => setForked(undefined)} />
      )}
    </>
  );
}

function isActive({ status }: Run): boolean {
  return status === "running" || status === "paused";
}

/** A workflow, and the one that each of these nodes runs in turn, for as long as there is one. */
function flowsAlong(model: Model, workflow: string | undefined, [node, ...rest]: readonly string[]): Flow[] {
  const flow = model.flows.find(({ name }) => name === workflow);
  return flow
    ? [flow, ...flowsAlong(model, flow.nodes.find(({ name }) => name === node)?.workflow, rest)]
    : [];
}
