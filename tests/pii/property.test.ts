import { callTool, replyWith, routeTo, testWith } from "agboss/testing";
import { expect } from "vitest";
import {
  BareApplication,
  DeskApplication,
  DeskCompaction,
  DeskRouter,
  eventsOf,
  FullAgent,
  FullStart,
  InGuardrail,
  LookupTool,
  observed,
  OPTIONS,
  OutGuardrail,
  tokensIn,
  ToneJudge,
  world,
} from "./desk.js";

const SEEDS = 8;

function generator(seed: number) {
  let state = seed + 1;
  const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
  const from = (alphabet: string, length: number) =>
    Array.from({ length }, () => alphabet[below(alphabet.length)]).join("");
  const digits = (length: number) => from("0123456789", length);
  const word = () => from("abcdefghijklmnopqrstuvwxyz", 9);
  const email = () => `${word()}@${word()}.example`;
  const kinds = [
    email,
    () => {
      const body = `4${digits(14)}`;
      const sum = Array.from(body, (digit, at) =>
        at % 2 ? +digit : [0, 2, 4, 6, 8, 1, 3, 5, 7, 9][+digit],
      ).reduce((a, b) => a + b);
      return `${body}${(10 - (sum % 10)) % 10}`.replace(/\d{4}(?=\d)/g, `$&${["", " ", "-"][below(3)]}`);
    },
    () => {
      const account = digits(18);
      return `DE${String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, "0")}${account}`;
    },
    () => `+44 20 7946 0${digits(3)}`,
    () => `10.${100 + below(100)}.${100 + below(100)}.${100 + below(100)}`,
    () => `B-${digits(6)}`,
  ];
  const settings = [
    (value) => `see ${value}.`,
    (value) => `line\n${value}\tnext`,
    (value) => JSON.stringify({ note: `"${value}"\n` }),
    (value) => `请联系${value}谢谢`,
    (value) => `[${value}] {`,
  ];
  return {
    email,
    name: () => `${word()} ${word()}`,
    value: () => kinds[below(kinds.length)](),
    set: (value: string) => settings[below(settings.length)](value),
  };
}

/** Runs four turns of a thread with values planted on every way in, and gives those that got out. */
async function leaksOf({ app, mockLlm }, seed: number) {
  const random = generator(seed);
  const planted = new Map<string, string>();
  const plant = (way: string, value = random.value()) => (planted.set(value, way), value);
  const text = (way: string) => [1, 2, 3].map(() => random.set(plant(way))).join(" and ");
  const repeatAll = ({ messages }) =>
    replyWith(["All:", ...new Set(tokensIn(JSON.stringify(messages), "[a-z-]+"))].join(" and "));
  const agent = mockLlm(FullAgent);
  const others = [
    mockLlm(DeskCompaction).always(repeatAll),
    mockLlm(DeskRouter).always(routeTo(FullAgent)),
    mockLlm(ToneJudge).always(replyWith("fine")),
    mockLlm(InGuardrail).always(replyWith(false)),
    mockLlm(OutGuardrail).always(replyWith(false)),
  ];
  const events: unknown[] = [];
  for (const turn of [1, 2, 3, 4]) {
    const mail = plant("input", random.email());
    const customer = plant("field", random.name());
    Object.assign(world, {
      customer,
      note: `${customer}: ${text("tool result")}`,
      passage: text("retrieved text"),
      ran: [],
    });
    agent.thenReturn(
      ({ messages }) => {
        const [query] = messages.at(-1).text.split(" ");
        return [callTool(LookupTool, { query }), callTool(LookupTool, { query: `fail ${query}` })];
      },
      repeatAll,
      repeatAll,
    );
    const own = await eventsOf(
      app.stream(FullStart, { text: `${mail} ${text(`input ${turn}`)}` }, { thread: `t${seed}` }),
    );
    expect(world.ran).toEqual([{ query: mail }, { query: `fail ${mail}` }]);
    const { result } = own.pop();
    expect(result.output.text).toContain(customer);
    const watched = await eventsOf(app.watch(`t${seed}`));
    events.push(own, watched.slice(0, -1), (await app.runs.get(result.executionId)).timeline);
  }
  for (const { requests } of others) expect(requests).not.toEqual([]);
  await app.close();
  const seen = {
    telemetry: observed.splice(0),
    request: [agent, ...others].map(({ requests }) => requests),
    event: events,
  };
  return Object.entries(seen).flatMap(([where, all]) => {
    const json = JSON.stringify(all);
    return [...planted].flatMap(([value, way]) => (json.includes(value) ? [`${way} in ${where}`] : []));
  });
}

testWith(DeskApplication, OPTIONS).for(Array.from({ length: SEEDS }, (_, seed) => seed))(
  "no masked value reaches a model, an event or an observer, with seed %i",
  async (seed, { app, mockLlm }) => {
    expect(await leaksOf({ app, mockLlm }, seed)).toEqual([]);
  },
);

testWith(BareApplication, OPTIONS)(
  "the search finds them once the policy is taken away",
  async ({ app, mockLlm }) => {
    expect(await leaksOf({ app, mockLlm }, 0)).toEqual(
      expect.arrayContaining([
        "input 1 in request",
        "tool result in request",
        "retrieved text in request",
        "input in event",
        "input 1 in telemetry",
        "tool result in telemetry",
        "tool result in event",
      ]),
    );
  },
);
