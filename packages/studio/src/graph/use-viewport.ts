import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Box, Layout, Point } from "./layout.js";

const MARGIN = 40;
/** The room that the bars above and below the graph take. */
const INSET = 48;
const MIN_SCALE = 0.02;
const MAX_SCALE = 2.5;
/** Below this, names cannot be read. */
const LEGIBLE_SCALE = 0.55;

interface View extends Point {
  readonly scale: number;
}

export interface Viewport extends View {
  readonly panBy: (x: number, y: number) => void;
  /** About a point of the frame, or else its centre. */
  readonly zoomBy: (factor: number, about?: Point) => void;
  readonly fit: () => void;
  /** Brings a box into view, at a size that can be read. A gentle call yields to a view that the user has set. */
  readonly reveal: (box: Box, how?: "gently") => void;
}

/** Until the user moves it, the view fits the graph, or shows the `anchor` of one that is too large to read. */
export function useViewport(
  frame: RefObject<Element | null>,
  layout: Layout,
  anchor: Box | undefined,
): Viewport {
  const [view, setView] = useState<View>({ x: 0, y: 0, scale: 1 });
  const isMoved = useRef(false);
  const latestAnchor = useRef(anchor);
  latestAnchor.current = anchor;
  const size = (): DOMRect => frame.current?.getBoundingClientRect() ?? new DOMRect();

  const fitted = (): View => {
    const { width, height } = size();
    const room = Math.min(
      (width - MARGIN) / (layout.width || 1),
      (height - 2 * INSET) / (layout.height || 1),
    );
    const scale = Math.max(MIN_SCALE, Math.min(1.1, room));
    return { scale, x: (width - layout.width * scale) / 2, y: (height - layout.height * scale) / 2 };
  };
  const centredOn = ({ x, y }: Box, scale: number): View => {
    const { width, height } = size();
    // As near the centre as leaves no empty margin on one side while the graph is cut on the other.
    const offset = (centre: number, extent: number, room: number, margin: number): number =>
      extent * scale + 2 * margin <= room
        ? (room - extent * scale) / 2
        : Math.max(room - margin - extent * scale, Math.min(margin, room / 2 - centre * scale));
    return {
      scale,
      x: offset(x, layout.width, width, MARGIN / 2),
      y: offset(y, layout.height, height, INSET),
    };
  };

  useLayoutEffect(() => {
    const settle = (): void => {
      if (isMoved.current) return;
      const whole = fitted();
      const box = latestAnchor.current;
      setView(whole.scale >= LEGIBLE_SCALE || !box ? whole : centredOn(box, 0.85));
    };
    settle();
    const observer = new ResizeObserver(settle);
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [layout]);

  const move = (change: (last: View) => View): void => {
    isMoved.current = true;
    setView(change);
  };
  return {
    ...view,
    panBy: (x, y) => move((last) => ({ ...last, x: last.x + x, y: last.y + y })),
    zoomBy: (factor, about = { x: size().width / 2, y: size().height / 2 }) =>
      move((last) => {
        const scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, last.scale * factor));
        const ratio = scale / last.scale;
        return { scale, x: about.x - (about.x - last.x) * ratio, y: about.y - (about.y - last.y) * ratio };
      }),
    fit: () => {
      const whole = fitted();
      isMoved.current = whole.scale < LEGIBLE_SCALE;
      setView(whole);
    },
    reveal: (box, how) => {
      if (how === "gently" && isMoved.current) return;
      const { width, height } = size();
      const fits = (centre: number, extent: number, room: number): boolean =>
        centre - extent / 2 >= 0 && centre + extent / 2 <= room;
      setView((last) => {
        const { x, y, scale } = last;
        if (scale < LEGIBLE_SCALE) return centredOn(box, 0.85);
        const isSeen =
          fits(x + box.x * scale, box.width * scale, width) &&
          fits(y + box.y * scale, box.height * scale + INSET, height);
        return isSeen ? last : centredOn(box, scale);
      });
    },
  };
}
