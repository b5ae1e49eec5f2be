import { agent, chain, fanOut } from "../projects.js";
import { figure } from "../report/figures.js";

const MOST_GROWTH = 12;
const KINDS = [
  { name: "steps", sizes: [100, 1000], work: "chain", own: (size) => ["flow", chain(size, true)] },
  { name: "items", sizes: [1000, 10_000], work: "items", own: () => ["flow", fanOut(10_000)] },
  { name: "thread turns", sizes: [100, 1000], work: "turns", own: () => ["thread", agent()] },
];

function factOf({ name, sizes }, what, metric, unit, scale) {
  const [few, many] = sizes.map((size) => [`${size} ${name}`, "agboss", metric]);
  const growth = (of) => of.median(...many) / of.median(...few);
  return {
    label: `${what} of ${figure(sizes[1])} ${name}, against ${figure(sizes[0])}`,
    target: `at most ${MOST_GROWTH} times`,
    describe: (of) =>
      `${figure(growth(of))} times: ${of.text(...many, unit, scale)} against ${of.text(...few, unit, scale)}`,
    isReached: (of) => growth(of) <= MOST_GROWTH,
  };
}

export default {
  rounds: 3,
  seconds: 90,
  entries: (stage) =>
    KINDS.flatMap(({ name, sizes, work, own }) =>
      sizes.map((size) => ({
        case: `${size} ${name}`,
        contender: "agboss",
        prepare() {
          const app = stage.app("agboss", name, own(size));
          return () =>
            stage.sample("growth", {
              app,
              work,
              size,
              ...stage.timing({ warmUpMs: 3000, measureMs: 1000 }),
            });
        },
      })),
    ),
  facts: KINDS.flatMap((kind) => [
    factOf(kind, "Time", "wall", "ms"),
    factOf(kind, "Memory", "allocated", "MB", 1e-6),
  ]),
};
