import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Place, RunStatus } from "../api/index.js";
import { Icon } from "./icon.js";

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="section" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** A fact without a value is left out. */
export function Facts({
  facts,
}: {
  facts: readonly (readonly [label: string, value: ComponentChildren])[];
}): VNode {
  return (
    <dl class="facts">
      {facts.map(
        ([label, value], index) =>
          value !== undefined && (
            <div key={index}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function StatusBadge({ status }: { status: RunStatus }): VNode {
  return <span class={`badge is-${status}`}>{status}</span>;
}

export function Copyable({ text }: { text: string }): VNode {
  const [isCopied, setIsCopied] = useState(false);
  const copy = (): void =>
    void navigator.clipboard.writeText(text).then(
      () => setIsCopied(true),
      () => undefined,
    );
  return (
    <button type="button" class="copyable" title="Copy" onClick={copy} onBlur={() => setIsCopied(false)}>
      <code>{text}</code>
      <Icon name={isCopied ? "check" : "copy"} />
    </button>
  );
}

/** A message in which backticks mark code. */
export function Prose({ text }: { text: string }): VNode {
  return (
    <>
      {text.split(/`([^`\n]+)`/).map((piece, index) =>
        index % 2 === 0 ? (
          piece
        ) : (
          <code key={index} class="inline">
            {piece}
          </code>
        ),
      )}
    </>
  );
}

export function placeText({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`;
}
