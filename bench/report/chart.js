// A panel for each row, with a dot for each contender on a logarithmic axis. It has a background of its own, since a
// page's theme need not be the system's, which is all that an image can ask for.
import { NAMES } from "../harness/contenders.js";
import { figure } from "./figures.js";

const [COLUMNS, PANEL_WIDTH, MARGIN, LINE] = [2, 440, 20, 19];
const [AXIS_START, AXIS_WIDTH] = [104, 255];

const STYLE = `
svg { --paper: #fff; --ink: #1f2328; --faint: #59636e; --grid: #d8dee4; --ours: #0969da; --peer: #6e7781; }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #f0f6fc; --faint: #9ea7b3; --grid: #30363d; --ours: #58a6ff; --peer: #9ea7b3; }
}
rect { fill: var(--paper); }
text { font: 12px system-ui, sans-serif; fill: var(--ink); }
line { stroke: var(--grid); }
circle { fill: var(--peer); stroke: var(--peer); stroke-width: 1.5; }
.title { font-size: 13px; font-weight: 600; }
.note { font-size: 11px; fill: var(--faint); }
.range { stroke: var(--peer); stroke-width: 2; }
.value { paint-order: stroke; stroke: var(--paper); stroke-width: 4; }
.agboss text { fill: var(--ours); font-weight: 600; }
.agboss circle, .agboss .range { fill: var(--ours); stroke: var(--ours); }
.hand-written circle { fill: var(--paper); }`;

const tickOf = (power) =>
  (10 ** power).toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 1 });
const heightOf = ({ cells }) => 62 + cells.size * LINE;

function panel({ label, unit, cells }) {
  const medians = [...cells.values()].map((cell) => cell?.median).filter((median) => median > 0);
  const low = Math.floor(Math.log10(Math.min(...medians)));
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...medians))));
  function x(value) {
    const share = (Math.log10(Math.max(value, 10 ** low)) - low) / (high - low);
    return Math.round(AXIS_START + AXIS_WIDTH * Math.min(share, 1));
  }

  const bottom = 24 + cells.size * LINE;
  const parts = [`<text class="title" y="12">${label}, ${unit}</text>`];
  for (let power = low; power <= high; power++) {
    const at = x(10 ** power);
    parts.push(
      `<line x1="${at}" x2="${at}" y1="22" y2="${bottom}"/>`,
      `<text class="note" x="${at}" y="${bottom + 13}" text-anchor="middle">${tickOf(power)}</text>`,
    );
  }
  for (const [index, [contender, cell]] of [...cells].entries()) {
    const y = 33 + index * LINE;
    const [from, to] = cell
      ? [x(Math.min(...cell.samples)), x(Math.max(...cell.samples))]
      : [AXIS_START, AXIS_START];
    parts.push(`<g class="${contender}"><text y="${y + 4}">${NAMES[contender]}</text>`);
    if (cell?.median > 0) {
      parts.push(
        `<line class="range" x1="${from}" x2="${to}" y1="${y}" y2="${y}"/><circle cx="${x(cell.median)}" cy="${y}" r="4"/>`,
      );
    }
    parts.push(
      `<text class="value" x="${to + 9}" y="${y + 4}">${cell ? figure(cell.median) : "failed"}</text></g>`,
    );
  }
  return parts.join("\n");
}

export function chart({ rows }) {
  const shown = rows.filter(
    ({ isDetail, cells }) => !isDetail && [...cells.values()].some((cell) => cell?.median > 0),
  );
  const panels = [];
  let top = MARGIN + 26;
  for (let first = 0; first < shown.length; first += COLUMNS) {
    const line = shown.slice(first, first + COLUMNS);
    for (const [column, row] of line.entries()) {
      panels.push(`<g transform="translate(${MARGIN + column * PANEL_WIDTH} ${top})">\n${panel(row)}\n</g>`);
    }
    top += Math.max(...line.map(heightOf));
  }
  const width = MARGIN + COLUMNS * PANEL_WIDTH;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${top}" viewBox="0 0 ${width} ${top}" role="img">
<!-- Written by \`npm run bench\`. -->
<title>agboss beside its peers and hand-written code</title>
<style>${STYLE}
</style>
<rect width="100%" height="100%" rx="6"/>
<text class="note" x="${MARGIN}" y="${MARGIN + 6}">Logarithmic scales. Less is better, except for runs a second. A dot is the median, and its bar the range of the samples.</text>
${panels.join("\n")}
</svg>
`;
}
