// SVG neither wraps nor cuts text, so it is measured here, in the page's own font.

export const MAX_TEXT_WIDTH = 260;
export const TITLE_FONT = "600 13px";
export const SMALL_FONT = "500 11px";

interface Measure {
  /** As much of a text as fits, and its width. */
  readonly fit: (
    text: string,
    font: string,
    most?: number,
  ) => { readonly text: string; readonly width: number };
  /** Small text on one line or two. */
  readonly wrap: (text: string, most: number) => string[];
}

export function textMeasure(): Measure {
  const context = document.createElement("canvas").getContext("2d");
  const { fontFamily } = getComputedStyle(document.body);
  const widthOf = (text: string): number => Math.ceil(context?.measureText(text).width ?? text.length * 8);
  const fit: Measure["fit"] = (text, font, most = MAX_TEXT_WIDTH) => {
    if (context) context.font = `${font} ${fontFamily}`;
    let shown = text;
    for (let length = Math.min(text.length, 80); widthOf(shown) > most; length--) {
      shown = `${text.slice(0, length).trimEnd()}…`;
    }
    return { text: shown, width: widthOf(shown) };
  };
  const wrap: Measure["wrap"] = (text, most) => {
    const first = fit(text, SMALL_FONT, most).text;
    const space = first === text ? -1 : text.lastIndexOf(" ", first.length - 1);
    return space <= 0 ? [first] : [text.slice(0, space), fit(text.slice(space + 1), SMALL_FONT, most).text];
  };
  return { fit, wrap };
}
