import type { VNode } from "preact";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5";

/** Strokes on a grid of 16. */
export const ICONS = {
  start: "M4.5 2.75v10.5L13 8z",
  finish: "M3.5 14V2.5m0 .5h9l-2 3l2 3h-9",
  agent: "M7 2.5l1.4 4.1L12.5 8L8.4 9.4L7 13.5L5.6 9.4L1.5 8l4.1-1.4zM13 1.5v3M11.5 3h3",
  action: "M9 1.75L3 9h4.5L7 14.25L13 7H8.5z",
  router: "M8 14V9L3 3.5M8 9l5-5.5M2.75 6.5V3.25H6M13.25 6.5V3.25H10",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  workflow: "M2 2h5v4.5H2zM9 9.5h5V14H9zM4.5 6.5v3.25a2 2 0 0 0 2 2H9",
  launch: "M8 2v12M3 14V9a3 3 0 0 1 3-3h4a3 3 0 0 1 3 3v5",
  join: "M8 2v12M3 2v5a3 3 0 0 0 3 3h4a3 3 0 0 0 3-3V2",
  undo: "M5.5 2.5l-3 3l3 3M2.5 5.5h7a4 4 0 0 1 0 8H6",
  tool: "M10.25 2a3.75 3.75 0 0 0-3.5 5.1L2.25 11.6a1.5 1.5 0 0 0 2.15 2.15l4.5-4.5A3.75 3.75 0 0 0 13.9 5L11.5 7L9 4.5L11 2.1z",
  model: "M4 4h8v8H4zM6.5 1.5V4M9.5 1.5V4M6.5 12v2.5M9.5 12v2.5M1.5 6.5H4M1.5 9.5H4M12 6.5h2.5M12 9.5h2.5",
  fork: "M4.5 2v12M4.5 10.5c0-3 7-1.5 7-5M11.5 2a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5",
  history: `${RING}M8 4.75V8l2.25 1.5`,
  alert: `${RING}M8 4.75V8.5M8 11v.1`,
  theme: `${RING}M8 1.75v12.5M8 6l3.5-3M8 9.5l5.5-4.5M8 13l6-5`,
  spinner: "M8 2a6 6 0 1 1-6 6",
  check: "M3.5 8.5l3 3l6-7",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  chevron: "M6 3.5L10.5 8L6 12.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
} as const;

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** An icon on a tile of its kind's colour. */
export function KindIcon({ kind }: { kind: IconName }): VNode {
  return (
    <span class={`tile kind-${kind}`}>
      <Icon name={kind} />
    </span>
  );
}
