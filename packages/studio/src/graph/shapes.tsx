import type { VNode } from "preact";
import { ICONS, type IconName } from "../ui/icon.js";
import { isJunction, isRound, LINE_HEIGHT, type PlacedEdge, type PlacedNode } from "./layout.js";
import type { NodeMark, NodeState } from "./marks.js";

const STATES: Readonly<Record<NodeState, readonly [words: string, icon?: IconName]>> = {
  running: ["running", "spinner"],
  paused: ["waiting", "pause"],
  finished: ["done", "check"],
  failed: ["failed", "close"],
  cancelled: ["stopped", "minus"],
  "on-path": ["on the failing path"],
  problem: ["has a problem", "close"],
};

interface NodeProps {
  readonly placed: PlacedNode;
  readonly mark: NodeMark | undefined;
  readonly isDimmed: boolean;
  readonly isSelected: boolean;
  readonly isTabStop: boolean;
}

export function NodeShape({ placed, mark, isDimmed, isSelected, isTabStop }: NodeProps): VNode {
  const { node, title, x, y, width, height } = placed;
  const kind = node.isUndo ? "undo" : node.kind;
  const isSmall = isJunction(node);
  const isPill = isRound(node);
  const radius = isPill ? height / 2 : 10;
  const [words, icon] = mark ? STATES[mark.state] : [];
  const visits = (mark?.visits ?? 0) > 1 ? mark?.visits : undefined;
  return (
    <g
      class={`node kind-${kind}${mark ? ` is-${mark.state}` : ""}${isDimmed ? " is-dimmed" : ""}`}
      transform={`translate(${x - width / 2} ${y - height / 2})`}
      data-node={node.name}
      role="button"
      tabindex={isTabStop ? 0 : -1}
      aria-pressed={isSelected}
      aria-label={[node.title, node.caption, words, visits && `${visits} visits`].filter(Boolean).join(", ")}
    >
      {title !== node.title && <title>{node.title}</title>}
      <rect class="ring" x="-4" y="-4" width={width + 8} height={height + 8} rx={radius + 4} />
      {node.workflow && <rect class="body" x="4" y="4" width={width} height={height} rx={radius} />}
      <rect class="body" width={width} height={height} rx={radius} />
      {!isSmall && <rect class="plate" x="10" y="10" width="30" height="30" rx={isPill ? 15 : 7} />}
      <path class="glyph" d={ICONS[kind]} transform={isSmall ? "translate(11 7)" : "translate(17 17)"} />
      <text class="title" x={isSmall ? 33 : 49} y={isSmall ? 19.5 : 22}>
        {title}
      </text>
      {!isSmall && (
        <text class="caption" x="49" y="37.5">
          {node.caption}
          {visits && ` · ×${visits}`}
        </text>
      )}
      {node.workflow && <path class="more" d={ICONS.chevron} transform={`translate(${width - 25} 17)`} />}
      {icon && !isSmall && (
        <g class="state" transform={`translate(${width - (isPill ? 9 : 3)} ${isPill ? 6 : 3})`}>
          <circle r="9" />
          <g class={`icon-${icon}`}>
            <path d={ICONS[icon]} transform="scale(0.68) translate(-8 -8)" />
          </g>
        </g>
      )}
    </g>
  );
}

export type EdgeTone = "plain" | "error" | "undo" | "run" | "problem" | "near";

const TONES: readonly EdgeTone[] = ["plain", "error", "undo", "run", "problem", "near"];

export function EdgeShape({
  placed,
  tone,
  isDimmed,
}: {
  placed: PlacedEdge;
  tone: EdgeTone;
  isDimmed: boolean;
}): VNode {
  const { edge, path, label } = placed;
  return (
    <g
      class={`edge edge-${edge.kind} tone-${tone}${isDimmed ? " is-dimmed" : ""}`}
      data-from={edge.from}
      data-to={edge.to}
    >
      <path d={path} marker-end={`url(#arrow-${tone})`} />
      {label && (
        <g transform={`translate(${label.x} ${label.y})`}>
          <title>{edge.label}</title>
          <rect
            x={-label.width / 2}
            y={-label.height / 2}
            width={label.width}
            height={label.height}
            rx="10"
          />
          {label.lines.map((line, index) => (
            <text key={index} y={4 + LINE_HEIGHT * (index - (label.lines.length - 1) / 2)}>
              {line}
            </text>
          ))}
        </g>
      )}
    </g>
  );
}

export function Arrowheads(): VNode {
  return (
    <defs>
      {TONES.map((tone) => (
        <marker
          key={tone}
          id={`arrow-${tone}`}
          class={`tone-${tone}`}
          markerUnits="userSpaceOnUse"
          markerWidth="8"
          markerHeight="8"
          refX="6"
          refY="4"
          orient="auto"
        >
          <path d="M0 0.5L7 4L0 7.5z" />
        </marker>
      ))}
    </defs>
  );
}
