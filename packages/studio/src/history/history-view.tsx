import type { VNode } from "preact";
import { go, hrefOf } from "../address.js";
import type { RunPage, RunRow, RunStatus } from "../api/index.js";
import { useQuery } from "../net/use-query.js";
import { duration, moment, shortId } from "../ui/format.js";
import { Icon } from "../ui/icon.js";
import { Empty, FailureNotice } from "../ui/notice.js";
import { StatusBadge } from "../ui/parts.js";

const STATUSES: readonly (RunStatus | undefined)[] = [
  undefined,
  "running",
  "paused",
  "finished",
  "failed",
  "cancelled",
];
const COLUMNS = ["Run", "Status", "Workflow", "Ended with", "Owner", "Thread", "Started", "Duration"];
const REFRESH_MS = 2000;

export function HistoryView({ query, generation }: { query: URLSearchParams; generation: number }): VNode {
  const status = query.get("status") ?? undefined;
  // A store pages in one direction, so the address keeps the cursor of each page on the way here.
  const cursors = query.get("pages")?.split(".") ?? [];
  const cursor = cursors.at(-1);
  const search = new URLSearchParams({ ...(status && { status }), ...(cursor && { cursor }) });
  const { value: page, failure } = useQuery<RunPage>(
    `/api/runs?${search.toString()}`,
    generation,
    () => REFRESH_MS,
  );
  const turn = (label: string, to: readonly string[] | undefined): VNode => (
    <button
      type="button"
      aria-disabled={!to}
      onClick={() => to && go(hrefOf(["runs"], { status, pages: to.join(".") || undefined }))}
    >
      {label}
    </button>
  );
  return (
    <div class="history">
      <div class="history-head">
        <h2>Runs</h2>
        <nav class="segments" aria-label="Status">
          {STATUSES.map((one) => (
            <a
              key={one}
              href={hrefOf(["runs"], { status: one })}
              aria-current={one === status ? "true" : undefined}
            >
              {one ?? "all"}
            </a>
          ))}
        </nav>
        <nav class="actions" aria-label="Pages">
          <span class="hint">Page {cursors.length + 1}</span>
          {turn("Newer", cursor === undefined ? undefined : cursors.slice(0, -1))}
          {turn("Older", page?.next === undefined ? undefined : [...cursors, page.next])}
        </nav>
        <a class="button primary" href="#/start">
          <Icon name="start" /> New run
        </a>
      </div>
      {failure && <FailureNotice failure={failure} />}
      <div class="table">
        {page?.runs.length === 0 ? (
          <Empty icon="history" title={status ? `No run is ${status}` : "No runs yet"}>
            The project's store has the runs of the studio, and those of <code>agboss run</code>.
          </Empty>
        ) : (
          <table aria-label="Runs" aria-busy={!page}>
            <thead>
              <tr>
                {COLUMNS.map((column) => (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {page?.runs.map((run) => (
                <Row key={run.id} run={run} />
              ))}
            </tbody>
          </table>
        )}
      </div>
    </div>
  );
}

function Row({ run }: { run: RunRow }): VNode {
  const { id, status, workflow, finish, errorCode, owner, thread, startedAt, updatedAt } = run;
  const isActive = status === "running" || status === "paused";
  return (
    <tr>
      <td>
        <a class="mono row-link" href={hrefOf(["runs", id])}>
          {shortId(id)}
        </a>
      </td>
      <td>
        <StatusBadge status={status} />
      </td>
      <td>{workflow}</td>
      <td class={finish ? undefined : "mono muted"}>{finish ?? errorCode}</td>
      <td>{owner}</td>
      <td class="mono muted">{shortId(thread)}</td>
      <td class="muted">
        <time dateTime={startedAt}>{moment(startedAt)}</time>
      </td>
      <td class="muted">{!isActive && duration(Date.parse(updatedAt) - Date.parse(startedAt))}</td>
    </tr>
  );
}
