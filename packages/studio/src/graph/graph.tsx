import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Flow, GraphEdge, GraphNode } from "../api/index.js";
import { Icon } from "../ui/icon.js";
import { layOut, type PlacedNode } from "./layout.js";
import type { Marks } from "./marks.js";
import { neighbourOf } from "./neighbours.js";
import { Arrowheads, EdgeShape, type EdgeTone, NodeShape } from "./shapes.js";
import { useViewport } from "./use-viewport.js";

const ZOOM_STEP = 1.25;
const PAN_KEYS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [0, 80],
  ArrowDown: [0, -80],
  ArrowLeft: [80, 0],
  ArrowRight: [-80, 0],
};

interface Props {
  readonly flow: Flow;
  readonly marks?: Marks | undefined;
  readonly selected?: string | undefined;
  /** A node to keep in view, unless the user has moved the view. */
  readonly followed?: string | undefined;
  readonly onSelect: (node: GraphNode | undefined) => void;
  /** A double click, or Enter on the selected node, if that runs a workflow. */
  readonly onOpen: (node: GraphNode, workflow: string) => void;
  /** Shown over the top left corner. */
  readonly children?: ComponentChildren;
}

/** Each flow gets a view of its own. One that is opened by keyboard takes the focus along. */
export function Graph(props: Props): VNode {
  const carriesFocus = useRef(false);
  return <Canvas key={props.flow.name} {...props} carriesFocus={carriesFocus} />;
}

function Canvas({
  flow,
  marks,
  selected,
  followed,
  onSelect,
  onOpen,
  children,
  carriesFocus,
}: Props & { carriesFocus: { current: boolean } }): VNode {
  const svg = useRef<SVGSVGElement>(null);
  const drag = useRef<{ x: number; y: number; hasMoved: boolean } | undefined>(undefined);
  // Every message about the project brings a new object, and most of them the same flow.
  const layout = useMemo(() => layOut(flow), [useMemo(() => JSON.stringify(flow), [flow])]);
  const placedAs = (name: string | undefined): PlacedNode | undefined =>
    layout.nodes.find(({ node }) => node.name === name);
  const view = useViewport(svg, layout, placedAs(selected) ?? placedAs(followed) ?? layout.nodes[0]);
  const [focused, setFocused] = useState<string>();
  const tabStop = placedAs(focused) ?? placedAs(selected) ?? layout.nodes[0];

  const focusOn = (index: number): void =>
    svg.current?.querySelectorAll<SVGElement>("[data-node]").item(index).focus({ preventScroll: true });

  useEffect(() => {
    if (carriesFocus.current) focusOn(0);
    carriesFocus.current = false;
  }, []);
  useEffect(() => {
    const placed = placedAs(selected);
    if (placed) view.reveal(placed);
  }, [selected]);
  useEffect(() => {
    const placed = placedAs(followed);
    if (placed) view.reveal(placed, "gently");
  }, [followed]);

  const targetOf = ({ target }: Event): PlacedNode | undefined =>
    placedAs((target as Element).closest<SVGElement>("[data-node]")?.dataset.node);
  const open = (node: GraphNode | undefined): void => {
    if (node?.workflow !== undefined) onOpen(node, node.workflow);
  };

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const placed = targetOf(event);
    if (!placed || ctrlKey || metaKey || altKey) return;
    const pan = shiftKey && PAN_KEYS[key];
    const next = neighbourOf(layout, placed, key);
    if (pan) view.panBy(...pan);
    else if (next) focusOn(layout.nodes.indexOf(next));
    else if (key === "Enter" && placed.node.name === selected) {
      carriesFocus.current = placed.node.workflow !== undefined;
      open(placed.node);
    } else if (key === "Enter" || key === " ") onSelect(placed.node);
    else if (key === "Escape") onSelect(undefined);
    else if (key === "+" || key === "=") view.zoomBy(ZOOM_STEP);
    else if (key === "-") view.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") view.fit();
    else return;
    event.preventDefault();
  }

  function onFocusIn(event: FocusEvent): void {
    const placed = targetOf(event);
    setFocused(placed?.node.name);
    if (placed && !drag.current) view.reveal(placed);
  }

  function onPointerMove({ clientX: x, clientY: y, buttons, pointerId }: PointerEvent): void {
    const from = drag.current;
    if (buttons !== 1) drag.current = undefined;
    else if (from && (from.hasMoved || Math.hypot(x - from.x, y - from.y) > 4)) {
      svg.current?.setPointerCapture(pointerId);
      view.panBy(x - from.x, y - from.y);
      drag.current = { x, y, hasMoved: true };
    }
  }

  function onClick(event: MouseEvent): void {
    if (!drag.current?.hasMoved) onSelect(targetOf(event)?.node);
    drag.current = undefined;
  }

  /** A pinch on a trackpad arrives as a wheel with Ctrl. */
  function onWheel(event: WheelEvent): void {
    const { deltaX, deltaY, ctrlKey, metaKey, clientX, clientY } = event;
    const { left = 0, top = 0 } = svg.current?.getBoundingClientRect() ?? {};
    event.preventDefault();
    if (!ctrlKey && !metaKey) view.panBy(-deltaX, -deltaY);
    else {
      view.zoomBy(2 ** Math.max(-0.3, Math.min(0.3, -deltaY / 60)), { x: clientX - left, y: clientY - top });
    }
  }

  // Panning changes none of this.
  const content = useMemo(() => {
    const marked = new Set([...(marks?.edges ?? [])].map(keyOf));
    const toneOf = (edge: GraphEdge): EdgeTone => {
      const isMarked = marked.has(keyOf(edge));
      if (isMarked && marks?.tone === "problem") return "problem";
      if (edge.kind === "error" || edge.kind === "undo") return edge.kind;
      if (isMarked && marks?.tone === "run") return "run";
      return !marks && (edge.from === selected || edge.to === selected) ? "near" : "plain";
    };
    return (
      <>
        <g aria-hidden="true">
          {layout.edges.map((placed, index) => (
            <EdgeShape
              key={index}
              placed={placed}
              tone={toneOf(placed.edge)}
              isDimmed={!!marks && !marked.has(keyOf(placed.edge))}
            />
          ))}
        </g>
        {layout.nodes.map((placed) => {
          const { name } = placed.node;
          const isDimmed = !!marks && !marks.nodes.has(name);
          return (
            <NodeShape
              key={name}
              placed={placed}
              mark={marks?.nodes.get(name)}
              isDimmed={isDimmed}
              isSelected={name === selected}
              isTabStop={placed === tabStop}
            />
          );
        })}
      </>
    );
  }, [layout, marks, selected, tabStop]);

  return (
    <div class="canvas" style={{ backgroundPosition: `${view.x}px ${view.y}px` }}>
      <div class="canvas-top">{children}</div>
      <svg
        ref={svg}
        class="graph"
        role="application"
        aria-label={`Graph of ${flow.name}`}
        aria-describedby="graph-keys"
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
        onPointerDown={({ clientX: x, clientY: y }) => (drag.current = { x, y, hasMoved: false })}
        onPointerMove={onPointerMove}
        onClick={onClick}
        onDblClick={(event) => open(targetOf(event)?.node)}
        onWheel={onWheel}
      >
        <Arrowheads />
        <g transform={`translate(${view.x} ${view.y}) scale(${view.scale})`}>{content}</g>
      </svg>
      <p id="graph-keys" class="graph-keys">
        <kbd>↑↓←→</kbd> move <kbd>Enter</kbd> select <kbd>Shift ↑↓←→</kbd> pan <kbd>+ −</kbd> zoom{" "}
        <kbd>0</kbd> fit
      </p>
      <div class="zoom" role="group" aria-label="Zoom">
        <button
          type="button"
          class="quiet square"
          aria-label="Zoom out"
          onClick={() => view.zoomBy(1 / ZOOM_STEP)}
        >
          <Icon name="minus" />
        </button>
        <span>{Math.round(view.scale * 100)}%</span>
        <button
          type="button"
          class="quiet square"
          aria-label="Zoom in"
          onClick={() => view.zoomBy(ZOOM_STEP)}
        >
          <Icon name="plus" />
        </button>
        <button type="button" class="quiet square" aria-label="Fit the graph" title="Fit" onClick={view.fit}>
          <Icon name="fit" />
        </button>
      </div>
    </div>
  );
}

function keyOf({ from, to, kind, label }: GraphEdge): string {
  return JSON.stringify([from, to, kind, label]);
}
