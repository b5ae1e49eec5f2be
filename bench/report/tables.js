import { EVERYONE, NAMES } from "../harness/contenders.js";
import { figure, withSpread } from "./figures.js";

const table = (head, lines) =>
  lines.length === 0
    ? ""
    : [head, head.map(() => "---"), ...lines].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

export function comparisonTable({ rows }) {
  const cell = (cells, contender) => {
    if (!cells.has(contender)) return "–";
    return cells.get(contender) ? withSpread(cells.get(contender)) : "failed";
  };
  return table(
    ["Work", ...Object.values(NAMES)],
    rows.map(({ label, unit, isDetail, cells }) => [
      isDetail ? `↳ ${label}, ${unit}` : `**${label}**, ${unit}`,
      ...EVERYONE.map((contender) => cell(cells, contender)),
    ]),
  );
}

export function targetTable({ verdicts }) {
  const reached = (isReached) => (isReached === undefined ? "–" : isReached ? "yes" : "**no**");
  return table(
    ["Work", "Target", "Measured", "Reached"],
    verdicts.map(({ label, target, measured, isReached }) => [
      label,
      target ?? "–",
      measured ?? "failed",
      reached(isReached),
    ]),
  );
}

export function headlineTable({ rows }) {
  return table(
    ["Work", "agboss", "Best peer"],
    rows
      .filter(({ isHeadline, best }) => isHeadline && best)
      .map(({ label, unit, cells, best }) => {
        const text = (contender) => `${figure(cells.get(contender).median)} ${unit}`;
        return [label, text("agboss"), `${text(best)} (${NAMES[best]})`];
      }),
  );
}

/** Where and with what the measures were taken, and how many samples each has. */
export function conditions(results) {
  const groups = new Map();
  for (const [name, { date, machine, node, peers, figures }] of Object.entries(results)) {
    const entries = Object.values(figures).flatMap(Object.values);
    const count = Math.max(...entries.map((metrics) => Object.values(metrics)[0].samples?.length ?? 0));
    const versions = Object.entries(peers).map(([peer, version]) => `\`${peer}\` ${version}`);
    const key = `Taken on ${date} with Node ${node} on ${machine}, beside ${versions.join(", ")}.`;
    groups.set(key, [...(groups.get(key) ?? []), `\`${name}\` ${count}`]);
  }
  return [...groups].map(([key, names]) => `${key} Rounds: ${names.join(", ")}.`).join("\n\n");
}
