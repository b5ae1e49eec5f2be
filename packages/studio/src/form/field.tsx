import type { DtoField, FieldType } from "@agboss/core";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import type { FormType, Issue } from "../api/index.js";
import { Icon } from "../ui/icon.js";
import { Control } from "./control.js";
import { asFields, blankOf, type Dtos, fieldsOf, limitsOf, pathTo, typeText } from "./types.js";

interface Form {
  readonly dtos: Dtos;
  readonly issues: readonly Issue[];
  /** Drops the issues at a path and below it, whose values have changed. */
  readonly onEdit: (path: string) => void;
}

export const FormContext = createContext<Form>({ dtos: {}, issues: [], onEdit: () => undefined });

interface Slot<Type = FormType> {
  readonly type: Type;
  readonly path: string;
  readonly value: unknown;
  readonly onChange: (value: unknown) => void;
}

interface FieldProps extends Slot<FieldType> {
  readonly label: string;
  readonly field?: DtoField;
  readonly onRemove?: () => void;
}

const GROUPS: readonly FormType["kind"][] = ["nested", "oneOfDto", "list", "record"];

/** One labelled value of any type, with the issues at its path. */
export function Field({ label, field, onRemove, ...slot }: FieldProps): VNode {
  const { type, path, value, onChange } = slot;
  const { dtos, issues, onEdit } = useContext(FormContext);
  const id = useId();
  const reasons = issues.filter((issue) => issue.path === path).map(({ reason }) => reason);
  const isGroup = GROUPS.includes(type.kind);
  const isOptional = !!field?.optional;
  const isNull = value === null && !!field?.nullable;
  const isLeftOut = isGroup && isOptional && value === undefined;
  const remove = onRemove ?? (isGroup && isOptional && !isLeftOut ? () => onChange(undefined) : undefined);
  const hint = field?.prompt;
  const about = [type.kind === "oneOf" ? "" : typeText(type, dtos), limitsOf(type), isOptional && "optional"];
  const labelling = { id, "aria-invalid": reasons.length > 0, "aria-describedby": `${id}-notes` };

  return (
    <div
      class={`field field-${isGroup ? "group" : type.kind}`}
      data-path={path}
      role={isGroup ? "group" : undefined}
      aria-label={isGroup ? label : undefined}
    >
      <div class="field-head">
        {isGroup ? <span class="label">{label}</span> : <label for={id}>{label}</label>}
        <span class="hint">{about.filter(Boolean).join(" · ")}</span>
        {field?.nullable && (
          <label class="hint">
            <input
              type="checkbox"
              aria-label={`${label} is null`}
              checked={isNull}
              onChange={() => onChange(isNull ? blankOf(type, dtos) : null)}
            />{" "}
            null
          </label>
        )}
        {remove && (
          <button type="button" class="quiet square small" aria-label={`Remove ${label}`} onClick={remove}>
            <Icon name="close" />
          </button>
        )}
      </div>
      {isNull ? undefined : isLeftOut ? (
        <Add onClick={() => onChange(blankOf(type, dtos) ?? {})}>Add {label}</Add>
      ) : isGroup ? (
        <div class="group">
          <Members {...slot} label={label} />
        </div>
      ) : (
        <Control
          type={type}
          value={value}
          onChange={(next) => {
            onEdit(path);
            onChange(next);
          }}
          labelling={labelling}
          example={field?.example}
          isSensitive={!!field?.sensitive}
          isOptional={isOptional}
        />
      )}
      <div id={`${id}-notes`}>
        {reasons.length > 0 ? (
          <p class="issue">{`${label} ${reasons.join("; ")}`}</p>
        ) : (
          hint && <p class="hint">{hint}</p>
        )}
      </div>
    </div>
  );
}

/** What an object, a list, a record or a union holds. */
export function Members({ label, ...slot }: Slot & { readonly label: string }): VNode {
  const { type, path, value, onChange } = slot;
  const { dtos, onEdit } = useContext(FormContext);
  if (type.kind === "oneOfDto") return <Union {...slot} type={type} label={label} />;
  if (type.kind === "record") return <Entries {...slot} type={type.of} label={label} />;
  if (type.kind === "list") {
    const items: readonly unknown[] = Array.isArray(value) ? value : [];
    return (
      <>
        {items.map((item, index) => (
          <Field
            key={index}
            label={`${label} ${index + 1}`}
            type={type.of}
            path={pathTo(path, index)}
            value={item}
            onChange={(next) => onChange(items.with(index, next))}
            onRemove={() => {
              onEdit(path);
              onChange(items.toSpliced(index, 1));
            }}
          />
        ))}
        <Add onClick={() => onChange([...items, blankOf(type.of, dtos)])}>Add to {label}</Add>
      </>
    );
  }
  const members = asFields(value);
  return (
    <>
      {fieldsOf(type, dtos).map((field) => (
        <Field
          key={field.name}
          label={field.name}
          field={field}
          type={field.type}
          path={pathTo(path, field.name)}
          value={members[field.name]}
          onChange={(next) => onChange({ ...members, [field.name]: next })}
        />
      ))}
    </>
  );
}

function Union({
  type,
  label,
  ...slot
}: Slot<Extract<FieldType, { kind: "oneOfDto" }>> & { readonly label: string }): VNode {
  const { dtos } = useContext(FormContext);
  const keys = Object.keys(asFields(slot.value));
  const fitting = type.dtos.filter((id) =>
    keys.every((key) => dtos[id]?.fields.some(({ name }) => name === key)),
  );
  const [chosen, setChosen] = useState("");
  const dto = fitting.includes(chosen) ? chosen : (fitting[0] ?? type.dtos[0] ?? "");
  const choose = (next: string): void => {
    setChosen(next);
    slot.onChange(blankOf({ kind: "nested", dto: next }, dtos));
  };
  return (
    <>
      <select
        aria-label={`Kind of ${label}`}
        value={dto}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {type.dtos.map((id) => (
          <option key={id} value={id}>
            {dtos[id]?.className}
          </option>
        ))}
      </select>
      <Members {...slot} key={dto} type={{ kind: "nested", dto }} label={label} />
    </>
  );
}

/** A key is given once, as its entry is added. */
function Entries({
  type,
  path,
  value,
  onChange,
  label,
}: Slot<FieldType> & { readonly label: string }): VNode {
  const { dtos } = useContext(FormContext);
  const [key, setKey] = useState("");
  const entries = asFields(value);
  const add = (): void => {
    if (key !== "") onChange({ [key]: blankOf(type, dtos), ...entries });
    setKey("");
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  };
  return (
    <>
      <div class="actions">
        <input
          type="text"
          aria-label={`New key of ${label}`}
          placeholder="New key"
          value={key}
          onInput={({ currentTarget }) => setKey(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <Add onClick={add}>Add key</Add>
      </div>
      {Object.entries(entries).map(([name, member]) => (
        <Field
          key={name}
          label={name}
          type={type}
          path={pathTo(path, name)}
          value={member}
          onChange={(next) => onChange({ ...entries, [name]: next })}
          onRemove={() =>
            onChange(Object.fromEntries(Object.entries(entries).filter(([other]) => other !== name)))
          }
        />
      ))}
    </>
  );
}

function Add({ onClick, children }: { onClick: () => void; children: ComponentChildren }): VNode {
  return (
    <button type="button" class="small add" onClick={onClick}>
      <Icon name="plus" />
      <span>{children}</span>
    </button>
  );
}
