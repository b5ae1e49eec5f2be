import type { VNode } from "preact";
import type { Problem } from "../api/index.js";
import { Icon } from "../ui/icon.js";
import { placeText, Prose } from "../ui/parts.js";

interface Props {
  readonly problems: readonly Problem[];
  readonly chosen: Problem | undefined;
  readonly onChoose: (problem: Problem | undefined) => void;
}

export function Problems({ problems, chosen, onChoose }: Props): VNode {
  return (
    <section class="problems" aria-label="Problems">
      <h3>
        Problems <span class="count">{problems.length}</span>
      </h3>
      <ul>
        {problems.map((problem, index) => (
          <li key={index} class={`is-${problem.severity}`}>
            <button
              type="button"
              class="problem"
              aria-expanded={problem === chosen}
              onClick={() => onChoose(problem === chosen ? undefined : problem)}
            >
              <Icon name="alert" />
              <span>
                <span class="message">
                  <Prose text={problem.message} />
                </span>
                <code class="muted">
                  {placeText(problem)} · {problem.severity} {problem.code}
                </code>
              </span>
            </button>
            {problem === chosen && <Detail problem={problem} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Detail({
  problem: { excerpt, line, column, endLine, endColumn, fix },
}: {
  problem: Problem;
}): VNode {
  const end = endLine === line ? endColumn - 1 : excerpt.length;
  return (
    <div class="problem-detail">
      {excerpt && (
        <pre class="code">
          <span class="muted">{line} </span> {excerpt.slice(0, column - 1).trimStart()}
          <mark>{excerpt.slice(column - 1, end)}</mark>
          {excerpt.slice(end)}
        </pre>
      )}
      {fix && (
        <p>
          <strong>Fix:</strong> <Prose text={fix} />
        </p>
      )}
    </div>
  );
}
