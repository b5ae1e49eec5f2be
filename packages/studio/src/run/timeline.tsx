import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { JournalLine, Run } from "../api/index.js";
import { counted, dollars, duration } from "../ui/format.js";
import { Icon, type IconName, KindIcon } from "../ui/icon.js";
import { Json } from "../ui/json.js";
import { Notice } from "../ui/notice.js";
import { Section } from "../ui/parts.js";
import { StepDetail } from "./step-detail.js";
import type { Step } from "./story.js";

const STEPS_AT_ONCE = 300;

interface Props {
  readonly run: Run;
  readonly steps: readonly Step[];
  readonly isSelected: (step: Step) => boolean;
  readonly onShow: (step: Step) => void;
  readonly onFork: (step: string) => void;
}

export function Timeline({ run, steps, isSelected, onShow, onFork }: Props): VNode {
  const [limit, setLimit] = useState(STEPS_AT_ONCE);
  const from = steps[0]?.startedAt ?? 0;
  const to = steps.reduce((last, { endedAt = Date.now() }) => Math.max(last, endedAt), from + 1);
  const share = (time: number): string => `${((time - from) / (to - from)) * 100}%`;
  const firstSelected = steps.find(isSelected);
  return (
    <Section title="Timeline">
      <ol class="timeline">
        <Row icon="start" name={run.start} state="finished" note="input" onFork={() => onFork(run.start)}>
          {() => <Json value={run.input} />}
        </Row>
        {steps.slice(0, limit).map((step, index) => {
          const { key, kind, isUndo, state, startedAt, endedAt } = step;
          return (
            <Row
              key={index}
              icon={isUndo ? "undo" : kind}
              name={key.endsWith(":compensation") ? step.node : key}
              state={state}
              note={noteOf(step)}
              opensItself={state === "failed" || kind === "agent" || step === firstSelected}
              isSelected={isSelected(step)}
              isSought={step === firstSelected}
              onOpen={() => onShow(step)}
              onFork={endedAt === undefined && step.happenings.length === 0 ? undefined : () => onFork(key)}
              timing={
                <>
                  <span class="bar" aria-hidden="true">
                    <span
                      style={{ left: share(startedAt), width: share(from + (endedAt ?? to) - startedAt) }}
                    />
                  </span>
                  <span class="elapsed">
                    {endedAt === undefined
                      ? state === "paused"
                        ? "waiting"
                        : "running"
                      : duration(endedAt - startedAt)}
                  </span>
                </>
              }
            >
              {() => <StepDetail step={step} />}
            </Row>
          );
        })}
      </ol>
      {steps.length > limit && (
        <button type="button" onClick={() => setLimit(limit + STEPS_AT_ONCE)}>
          Show more of {counted(steps.length, "step")}
        </button>
      )}
    </Section>
  );
}

function noteOf({ key, state, routes, happenings }: Step): string {
  const cost = happenings.reduce((sum, one) => sum + (one.kind === "model" ? (one.call.costUsd ?? 0) : 0), 0);
  const notes = [
    key.endsWith(":compensation") && `undoes ${key.slice(0, key.lastIndexOf(":"))}`,
    state === "failed" && "failed",
    state === "cancelled" && "stopped",
    routes && `→ ${routes.join(", ") || "no route"}`,
    cost > 0 && dollars(cost),
  ];
  return notes.filter(Boolean).join(" · ");
}

interface RowProps {
  readonly icon: IconName;
  readonly name: string;
  readonly state: Step["state"];
  readonly note: string;
  readonly timing?: ComponentChildren;
  /** Whether it is open until the user says otherwise. */
  readonly opensItself?: boolean;
  readonly isSelected?: boolean;
  /** It is scrolled to as this becomes true. */
  readonly isSought?: boolean;
  readonly onOpen?: () => void;
  readonly onFork: (() => void) | undefined;
  readonly children: () => VNode;
}

function Row({
  icon,
  name,
  state,
  note,
  timing,
  opensItself = false,
  isSelected,
  isSought,
  onOpen,
  onFork,
  children,
}: RowProps): VNode {
  const row = useRef<HTMLLIElement>(null);
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? opensItself;
  useEffect(() => {
    if (isSought && !row.current?.parentElement?.contains(document.activeElement)) {
      row.current?.scrollIntoView({ block: "nearest" });
    }
  }, [isSought]);
  const toggle = (): void => {
    setChoice(!isOpen);
    if (!isOpen) onOpen?.();
  };
  return (
    <li ref={row} class={`step is-${state}${isSelected ? " is-selected" : ""}`} aria-label={name}>
      <div class="step-head">
        <button type="button" class="step-toggle" aria-expanded={isOpen} onClick={toggle}>
          <KindIcon kind={icon} />
          <span class="step-name" title={name}>
            <strong>{name}</strong> <span class="hint">{note}</span>
          </span>
          {timing}
        </button>
        <ForkButton name={name} onFork={onFork} />
      </div>
      {isOpen && <div class="step-body">{children()}</div>}
    </li>
  );
}

function ForkButton({ name, onFork }: { name: string; onFork: (() => void) | undefined }): VNode {
  return (
    <button
      type="button"
      class="quiet square small"
      aria-label={`Fork from ${name}`}
      title="Fork from here"
      disabled={!onFork}
      onClick={onFork}
    >
      <Icon name="fork" />
    </button>
  );
}

interface JournalProps {
  readonly reason: string;
  readonly journal: readonly JournalLine[];
  readonly onFork: (step: string) => void;
}

/** For a run that today's code cannot replay. Nothing says which of its values are sensitive, so none is shown. */
export function Journal({ reason, journal, onFork }: JournalProps): VNode {
  return (
    <Section title="Timeline">
      <Notice tone="warning" title="The code has changed, so this run's values are not shown.">
        Today's code cannot replay it: {reason}.
      </Notice>
      <ol class="timeline">
        {journal.map(({ key, type, detail }, index) => (
          <li key={index} class="step-head journal-line">
            <span>
              <strong>{key ?? type}</strong> <span class="hint">{detail}</span>
            </span>
            {key !== undefined && <ForkButton name={key} onFork={() => onFork(key)} />}
          </li>
        ))}
      </ol>
    </Section>
  );
}
