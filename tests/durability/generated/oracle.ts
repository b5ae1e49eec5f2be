// What a workflow may come to, worked out from its data alone.
import { type Block, failsOn, type Flow, isFlow, type Step } from "./model.js";

interface State {
  text: string;
  /** The results of steps that have an undo, and are not undone. */
  open: string[];
  committed: string[];
  stop?: "failed" | "cancelled";
}

export interface Ending {
  status: string;
  output: string | undefined;
  standing: string[];
}

export const INPUT = "in";

/** Only a quorum gives more than one. */
export function endingsOf(flow: Flow): Ending[] {
  return run(flow, from(INPUT)).map(({ text, open, committed, stop }) => ({
    status: stop ?? "finished",
    output: stop ? undefined : text,
    standing: [...(stop ? [] : open), ...committed].sort(),
  }));
}

const from = (text: string): State => ({ text, open: [], committed: [] });
const add = (state: State, name: string): State =>
  state.stop ? state : { ...state, text: `${state.text}>${name}` };

function run({ name, blocks, last }: Flow, state: State): State[] {
  let states = [add(state, name)];
  for (const block of blocks) states = states.flatMap((one) => (one.stop ? [one] : through(block, one)));
  return states.map((one) => act(last, one));
}

function act(step: Step, state: State): State {
  if (state.stop) return state;
  if (step.waits === "forCancel") return { ...state, stop: "cancelled" };
  if (failsOn(step, state.text, true)) return { ...state, stop: "failed" };
  const next = add(state, step.name);
  if (step.committedBy) return { ...next, committed: [...next.committed, next.text] };
  return step.hasUndo ? { ...next, open: [...next.open, next.text] } : next;
}

function join(name: string, state: State, branches: State[], skips = false): State {
  const joined = branches.filter(({ stop }) => !stop);
  return {
    text: `[${joined.map(({ text }) => text).join("|")}]>${name}`,
    open: [...state.open, ...joined.flatMap(({ open }) => open)],
    committed: [...state.committed, ...branches.flatMap(({ committed }) => committed)],
    stop: skips || joined.length === branches.length ? undefined : "failed",
  };
}

function through(block: Block, state: State): State[] {
  const { name } = block;
  const each = (steps: Step[]) => steps.map((step) => act(step, from(state.text)));
  switch (block.kind) {
    case "step":
      return [act(block.step, state)];
    case "loop":
      return [act(block.step, act(block.step, state))];
    case "handled":
      return [add(add(state, block.step.name), name)];
    case "committed":
      return [add(act(block.step, state), name)];
    case "listed":
      return [join(name, state, each(block.branches), block.skips)];
    case "items": {
      const { target, count, skips } = block;
      const items = Array.from({ length: count }, (_, index) => from(`${state.text}.${index}`));
      return [
        join(
          name,
          state,
          items.map((item) => (isFlow(target) ? run(target, item)[0] : act(target, item))),
          skips,
        ),
      ];
    }
    case "quorum":
      if (block.misses) return [add(state, `${name}missed`)];
      return block.branches.map((left) =>
        join(name, state, each(block.branches.filter((one) => one !== left))),
      );
    case "nested":
      return run(block.flow, state);
    case "agent":
      return [add(act(block, state), block.decision === "reject" ? "unpaid" : "paid")];
    case "question":
      return [block.drops ? { ...state, stop: "cancelled" } : add(state, name)];
  }
}
