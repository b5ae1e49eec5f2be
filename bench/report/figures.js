// Reads the figures of results.json.
import { EVERYONE, PEERS } from "../harness/contenders.js";

export const figure = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

/** The median, and half the range of the samples. */
export function withSpread({ median, samples }) {
  if (samples.length < 2) return figure(median);
  const spread = (Math.max(...samples) - Math.min(...samples)) / 2;
  // To as many decimals as the median has.
  const maximumFractionDigits = figure(median).split(".")[1]?.length ?? 0;
  return `${figure(median)} ±${spread.toLocaleString("en-US", { maximumFractionDigits })}`;
}

const converted = ({ median, samples }, scale = 1) => ({
  median: median * scale,
  samples: samples.map((sample) => sample * scale),
});

/** A row with its `cells` by contender, in its unit, and its `best` peer. The cell of one that failed is `undefined`. */
function filled(row, figures) {
  const cells = new Map();
  for (const contender of EVERYONE) {
    const metrics = figures[row.case]?.[contender];
    if (metrics) cells.set(contender, metrics[row.metric] && converted(metrics[row.metric], row.scale));
  }

  // If a peer failed, the best one is not known.
  const peers = PEERS.filter((peer) => cells.has(peer));
  const cost = (contender) => cells.get(contender).median ** (row.isMoreBetter ? -1 : 1);
  const isWhole = ["agboss", ...peers].every((contender) => cells.get(contender)?.median > 0);
  const best = isWhole ? peers.toSorted((a, b) => cost(a) - cost(b))[0] : undefined;
  return { ...row, cells, best, lead: best && cost(best) / cost("agboss") };
}

class MissingFigure extends Error {}

function judged({ label, target, describe, isReached }, figures) {
  function summary(name, contender, metric) {
    const found = figures[name]?.[contender]?.[metric];
    if (!found) throw new MissingFigure();
    return found;
  }
  const of = {
    median: (...key) => summary(...key).median,
    text: (name, contender, metric, unit, scale) =>
      `${withSpread(converted(summary(name, contender, metric), scale))} ${unit}`,
  };
  try {
    return { label, target, measured: describe(of), isReached: isReached?.(of) };
  } catch (error) {
    if (error instanceof MissingFigure) return { label, target };
    throw error;
  }
}

/** The `rows` of the measures that have results, and a verdict for each of their targets and facts. */
export function readResults(measures, results) {
  const rows = [];
  const verdicts = [];
  for (const [name, measure] of Object.entries(measures)) {
    if (!results[name]) continue;
    const { figures } = results[name];
    for (const row of (measure.rows ?? []).map((each) => filled(each, figures))) {
      rows.push(row);
      verdicts.push(...(row.targets ?? []).map((target) => ({ label: row.label, ...target(row) })));
    }
    verdicts.push(...(measure.facts ?? []).map((fact) => judged(fact, figures)));
  }
  return { rows, verdicts };
}
