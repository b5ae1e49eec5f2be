import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure, FormType, Issue } from "../api/index.js";
import { FailureNotice, Notice } from "../ui/notice.js";
import { Field, FormContext, Members } from "./field.js";
import { blankOf, type Dtos } from "./types.js";

interface Props {
  readonly label: string;
  readonly type: FormType;
  readonly dtos: Dtos;
  readonly initial?: unknown;
  /** Why the last value was refused. Its issues are shown at their fields. */
  readonly failure: Failure | undefined;
  readonly onChange?: (value: unknown) => void;
  readonly onSubmit: (value: unknown) => void;
  /** What follows the fields, with the button that submits. */
  readonly children: ComponentChildren;
}

/** Edits a value of a type, as fields or as JSON. The app is the only judge of whether it fits. */
export function ValueForm({
  label,
  type,
  dtos,
  initial,
  failure,
  onChange,
  onSubmit,
  children,
}: Props): VNode {
  const form = useRef<HTMLFormElement>(null);
  const [value, setValue] = useState(() => initial ?? blankOf(type, dtos));
  /** Present in the JSON view. */
  const [json, setJson] = useState<{ text: string; fault?: string }>();
  const [unplaced, setUnplaced] = useState<readonly Issue[]>([]);
  /** The issues that are left of this failure's. */
  const [left, setLeft] = useState<{ failure: Failure | undefined; issues: readonly Issue[] }>();
  const issues = left && left.failure === failure ? left.issues : (failure?.issues ?? []);
  const onEdit = (edited: string): void =>
    setLeft({
      failure,
      issues: issues.filter(
        ({ path }) => !path.startsWith(edited) || /^[^.[]/.test(path.slice(edited.length)),
      ),
    });
  const change = (next: unknown): void => {
    setValue(next);
    onChange?.(next);
  };

  useLayoutEffect(() => {
    const paths = [...(form.current?.querySelectorAll<HTMLElement>("[data-path]") ?? [])].map(
      ({ dataset }) => dataset.path,
    );
    setUnplaced(issues.filter(({ path }) => !paths.includes(path)));
    form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [failure, !json]);

  function typeJson(text: string): void {
    try {
      change(JSON.parse(text));
      setJson({ text });
    } catch (error) {
      setJson({ text, fault: (error as Error).message });
    }
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (json?.fault === undefined) onSubmit(value);
    else form.current?.querySelector("textarea")?.focus();
  }

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
  };
  const slot = { path: "", value, onChange: change };
  return (
    <form ref={form} class="form" aria-label={label} novalidate onSubmit={submit} onKeyDown={onKeyDown}>
      <div class="form-head">
        <h3>{label}</h3>
        <div class="segments" role="group" aria-label="View">
          <button
            type="button"
            aria-pressed={!json}
            disabled={json?.fault !== undefined}
            onClick={() => setJson(undefined)}
          >
            Form
          </button>
          <button
            type="button"
            aria-pressed={!!json}
            onClick={() => setJson(json ?? { text: JSON.stringify(value, undefined, 2) })}
          >
            JSON
          </button>
        </div>
      </div>
      {json ? (
        <div class="field">
          <textarea
            class="mono json-input"
            aria-label={`${label} as JSON`}
            aria-invalid={json.fault !== undefined}
            spellcheck={false}
            value={json.text}
            onInput={({ currentTarget }) => typeJson(currentTarget.value)}
          />
          {json.fault !== undefined && <p class="issue">{json.fault}</p>}
        </div>
      ) : (
        <FormContext.Provider value={{ dtos, issues, onEdit }}>
          {type.kind === "fields" || type.kind === "nested" ? (
            <Members {...slot} type={type} label={label} />
          ) : (
            <Field {...slot} type={type} label="value" />
          )}
        </FormContext.Provider>
      )}
      {failure && !failure.issues?.length && <FailureNotice failure={failure} />}
      {unplaced.map(({ path, reason }) => (
        <Notice key={path + reason} tone="error" title={path || "The value"}>
          {reason}
        </Notice>
      ))}
      {children}
    </form>
  );
}
