import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { go, hrefOf } from "../address.js";
import type { Problem, ProjectState } from "../api/index.js";
import { Graph } from "../graph/graph.js";
import { marksOfPath } from "../graph/marks.js";
import { Trail } from "../graph/trail.js";
import { Empty } from "../ui/notice.js";
import { FlowInspector, NodeInspector } from "./inspector.js";
import { Outline } from "./outline.js";
import { Problems } from "./problems.js";

interface Props {
  readonly project: ProjectState;
  /** The workflow shown, after those that were drilled through to reach it. */
  readonly trail: readonly string[];
  readonly query: URLSearchParams;
}

export function FlowView({ project, trail: asked, query }: Props): VNode {
  const { problems, draft, built, isBuilding } = project;
  const model = draft ?? built;
  const flow = model?.flows.find(({ name }) => name === asked.at(-1)) ?? model?.flows[0];
  const trail = !flow || flow.name === asked.at(-1) ? asked : [flow.name];
  const node = flow?.nodes.find(({ name }) => name === query.get("node"));
  const select = (name: string | undefined): void =>
    go(hrefOf(["flow", ...trail], { node: name }), "replace");
  const open = (workflow: string): void => go(hrefOf(["flow", ...trail, workflow]));

  const [chosen, setChosen] = useState<number>();
  const choose = (problem: Problem | undefined): void => {
    setChosen(problem && problems.indexOf(problem));
    if (problem?.path && problem.path.workflow !== flow?.name) go(hrefOf(["flow", problem.path.workflow]));
  };
  // A build with other problems draws its first error at once.
  useEffect(
    () => choose(problems.find(({ severity, path }) => severity === "error" && path)),
    [problems.map(({ code, message }) => code + message).join()],
  );
  const problem = chosen === undefined ? undefined : problems[chosen];
  const path = problem?.path?.workflow === flow?.name ? problem?.path?.nodes : undefined;
  const marks = useMemo(() => flow && path && marksOfPath(flow, path), [flow, path]);

  const list = problems.length > 0 && <Problems problems={problems} chosen={problem} onChoose={choose} />;
  if (!model || !flow) {
    return (
      <div class="stage">
        {isBuilding ? (
          <Empty icon="spinner" title="Building the project…" />
        ) : (
          <Empty icon="alert" title="There is no flow to draw yet" />
        )}
        {list}
      </div>
    );
  }
  return (
    <>
      <Outline flows={model.flows} flow={flow} selected={node?.name} onSelect={select} />
      <div class="stage">
        <Graph
          flow={flow}
          marks={marks}
          selected={node?.name}
          followed={path?.at(-1)}
          onSelect={(one) => select(one?.name)}
          onOpen={(_node, workflow) => open(workflow)}
        >
          <Trail names={trail} onBack={(length) => go(hrefOf(["flow", ...trail.slice(0, length)]))} />
        </Graph>
        {list}
      </div>
      <aside class="panel inspector" aria-label="Details" key={node?.name}>
        {node ? (
          <NodeInspector model={model} flow={flow} node={node} onSelect={select} onOpen={open} />
        ) : (
          <FlowInspector model={model} flow={flow} />
        )}
      </aside>
    </>
  );
}
