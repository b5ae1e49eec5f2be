// Random workflows, as plain data. Every step adds its name to the text that it reads, so a value shows its history.
import { dice } from "../../flows/generated/model.js";

export interface Step {
  name: string;
  /** It throws. One that fails `onItem` does so for the second item of a list. */
  fails?: "always" | "onItem" | "untilRetry";
  /** It never returns, or it has the run cancelled before it does. */
  waits?: "forever" | "forCancel";
  isAsync?: boolean;
  hasUndo?: boolean;
  committedBy?: string;
}

interface Launch {
  window: number;
  skips: boolean;
}

export type Block = { name: string } & (
  | { kind: "step" | "loop"; step: Step }
  /** A failure follows the step. Its handler runs the step's undo, if it has one, and rejoins the flow. */
  | { kind: "handled"; step: Step }
  | { kind: "committed"; step: Step }
  | ({ kind: "listed"; branches: Step[] } & Launch)
  | ({ kind: "items"; count: number; target: Step | Flow } & Launch)
  /** Any two of three. One that `misses` has two branches that never answer, and a handler for its deadline. */
  | { kind: "quorum"; branches: Step[]; misses: boolean }
  | { kind: "nested"; flow: Flow }
  /** It calls two tools, of which one needs approval. */
  | { kind: "agent"; decision: "approve" | "reject" | "auto"; hasUndo: boolean }
  /** One that `drops` is answered with a cancel. */
  | { kind: "question"; drops?: boolean }
);

/** A first action, the blocks in turn, and a last action. */
export interface Flow {
  name: string;
  blocks: Block[];
  last: Step;
}

// Agents vary the most, so they come up twice as often.
const KINDS = [
  "step",
  "agent",
  "handled",
  "agent",
  "listed",
  "items",
  "quorum",
  "nested",
  "loop",
  "question",
  "committed",
] as const;
const ENDINGS = ["finish", "fail", "retry", "cancel", "finish", "drop"] as const;

export function generate(seed: number): Flow {
  const { below, chance, pick } = dice(seed);
  const ending = ENDINGS[seed % ENDINGS.length];
  let count = 0;
  const name = () => `g${seed}n${++count}`;
  // A run that has been undone cannot be retried.
  const hasUndo = () => ending !== "retry" && chance(0.6);
  const step = (more?: Partial<Step>): Step => ({
    name: name(),
    isAsync: chance(0.6),
    hasUndo: hasUndo(),
    ...more,
  });
  const launch = () => ({ window: 1 + below(3), skips: chance(0.5) });

  const flow = (blocks: Block[], fails?: Step["fails"]): Flow => ({
    name: name(),
    blocks,
    last: step({ fails }),
  });
  const block = (depth: number, kind = pick(KINDS)): Block => {
    const named = { name: name() };
    switch (kind) {
      case "step":
      case "loop":
      case "handled":
        return { ...named, kind, step: step() };
      case "committed":
        return {
          ...named,
          kind,
          step: step(ending === "retry" ? {} : { hasUndo: true, committedBy: named.name }),
        };
      case "listed": {
        const options = launch();
        return {
          ...named,
          kind,
          ...options,
          branches: [step(), step({ fails: options.skips ? "always" : undefined }), step()],
        };
      }
      case "items": {
        const options = launch();
        const fails = options.skips ? "onItem" : undefined;
        if (depth > 0 || chance(0.5))
          return { ...named, kind, ...options, count: 4, target: step({ fails }) };
        const inner = block(depth + 1, pick(["agent", "question", "committed", "step"] as const));
        return { ...named, kind, ...options, count: 2, target: flow([inner], fails) };
      }
      case "quorum": {
        const misses = chance(0.4);
        const silent = misses ? ({ waits: "forever", hasUndo: false } as const) : {};
        return { ...named, kind, misses, branches: [step(), step(silent), step(silent)] };
      }
      case "nested":
        return depth > 1 ? block(depth, "step") : { ...named, kind, flow: flow([block(depth + 1)]) };
      case "agent":
        return { ...named, kind, decision: pick(["approve", "reject", "auto"] as const), hasUndo: hasUndo() };
      case "question":
        return { ...named, kind };
    }
  };

  const failing = (fails: Step["fails"]): Block =>
    chance(0.5)
      ? { name: name(), kind: "step", step: step({ fails }) }
      : {
          name: name(),
          kind: "listed",
          window: 2,
          skips: false,
          branches: [step(), step({ fails }), step()],
        };
  const end: Block[] = {
    finish: () => [],
    fail: () => [failing("always")],
    retry: () => [failing("untilRetry")],
    cancel: (): Block[] => [{ name: name(), kind: "step", step: step({ waits: "forCancel" }) }],
    drop: (): Block[] => [{ name: name(), kind: "question", drops: true }],
  }[ending]();
  const ends: Block[] =
    end.length > 0 && chance(0.3) ? [{ name: name(), kind: "nested", flow: flow(end) }] : end;
  // Each kind leads in turn, so that a few seeds have them all.
  return flow([block(0, KINDS[seed % KINDS.length]), block(0), ...ends]);
}

export const isFlow = (target: Step | Flow): target is Flow => "blocks" in target;

/** With those of its nested workflows. */
export function blocksOf({ blocks }: Flow): Block[] {
  return blocks.flatMap((block) => {
    const inner = block.kind === "nested" ? block.flow : block.kind === "items" ? block.target : undefined;
    return [block, ...(inner && isFlow(inner) ? blocksOf(inner) : [])];
  });
}

export function failsOn({ fails }: Step, text: string, isMended: boolean) {
  return (
    fails === "always" ||
    (fails === "onItem" && /\.1\b[^.]*$/.test(text)) ||
    (fails === "untilRetry" && !isMended)
  );
}
