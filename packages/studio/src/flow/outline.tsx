import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hrefOf } from "../address.js";
import type { Flow } from "../api/index.js";
import { isJunction } from "../graph/layout.js";
import { Icon } from "../ui/icon.js";

const ORDER = ["start", "router", "agent", "action", "workflow", "pause", "finish"];

interface Props {
  readonly flows: readonly Flow[];
  readonly flow: Flow;
  readonly selected: string | undefined;
  readonly onSelect: (node: string) => void;
}

/** The workflows, and the nodes of the one shown. The nodes are one stop for Tab, and arrows go through them. */
export function Outline({ flows, flow, selected, onSelect }: Props): VNode {
  const [sought, setSought] = useState("");
  const nodes = flow.nodes
    .filter(
      (node) =>
        !isJunction(node) &&
        `${node.name} ${node.className ?? ""}`.toLowerCase().includes(sought.toLowerCase()),
    )
    .sort(
      (a, b) =>
        ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) ||
        a.name.localeCompare(b.name, "en", { numeric: true }),
    );
  const index = nodes.findIndex(({ name }) => name === selected);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: index + 1, ArrowUp: index - 1, Enter: Math.max(0, index) }[event.key];
    const next = step === undefined ? undefined : nodes[step];
    if (!next) return;
    event.preventDefault();
    onSelect(next.name);
    document.getElementById(`outline-${step ?? 0}`)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div class="panel outline">
      <nav aria-label="Workflows">
        <h3>Workflows</h3>
        {flows.map(({ name }) => (
          <a
            key={name}
            class="item"
            href={hrefOf(["flow", name])}
            aria-current={name === flow.name ? "true" : undefined}
          >
            <Icon name="workflow" />
            <span>{name}</span>
          </a>
        ))}
      </nav>
      <h3>Nodes</h3>
      <input
        type="search"
        placeholder="Find a node"
        aria-label="Find a node"
        aria-controls="outline-nodes"
        aria-activedescendant={index === -1 ? undefined : `outline-${index}`}
        value={sought}
        onInput={({ currentTarget }) => setSought(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div id="outline-nodes" class="outline-nodes" role="listbox" aria-label="Nodes" tabindex={-1}>
        {nodes.map(({ name, kind, isUndo }, at) => (
          <div
            key={name}
            id={`outline-${at}`}
            class={`item kind-${isUndo ? "undo" : kind}`}
            role="option"
            title={name}
            aria-selected={at === index}
            onClick={() => onSelect(name)}
          >
            <Icon name={isUndo ? "undo" : kind} />
            <span>{name}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
