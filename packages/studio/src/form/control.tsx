import type { FieldType, TextFormat } from "@agboss/core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";

const EXAMPLES: Readonly<Record<TextFormat, string>> = {
  email: "name@example.com",
  url: "https://example.com/page",
  uuid: "123e4567-e89b-42d3-a456-426614174000",
  dateTime: "2030-01-31T09:30:00Z",
  dateOnly: "2030-01-31",
  duration: "PT1H30M",
  currencyCode: "EUR",
  countryCode: "DE",
  phoneNumber: "+14155550123",
  mediaType: "text/plain",
  timeZone: "Europe/Berlin",
};

const INPUT_TYPES: Readonly<Partial<Record<TextFormat, "email" | "url" | "tel" | "date">>> = {
  email: "email",
  url: "url",
  phoneNumber: "tel",
  dateOnly: "date",
};

interface Labelling {
  readonly id: string;
  readonly "aria-invalid": boolean;
  readonly "aria-describedby": string;
}

interface Props {
  readonly type: FieldType;
  readonly value: unknown;
  readonly onChange: (value: unknown) => void;
  readonly labelling: Labelling;
  readonly example: unknown;
  readonly isSensitive: boolean;
  readonly isOptional: boolean;
}

/** The control for one value. An empty one gives `undefined`; what does not fit is left for the app to refuse. */
export function Control({
  type,
  value,
  onChange,
  labelling,
  example,
  isSensitive,
  isOptional,
}: Props): VNode {
  if (type.kind === "flag" && !isOptional) {
    return (
      <input
        {...labelling}
        type="checkbox"
        checked={value === true}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    );
  }
  if (type.kind === "flag" || type.kind === "oneOf") {
    const values: readonly (string | number | boolean)[] = type.kind === "flag" ? [true, false] : type.values;
    return (
      <select
        {...labelling}
        value={values.findIndex((one) => one === value)}
        onChange={({ currentTarget }) => onChange(values[Number(currentTarget.value)])}
      >
        <option value={-1}>{isOptional ? "Not given" : "Choose…"}</option>
        {values.map((one, index) => (
          <option key={index} value={index}>
            {String(one)}
          </option>
        ))}
      </select>
    );
  }
  const format = type.kind === "format" ? type.format : undefined;
  const shared = {
    ...labelling,
    autocomplete: "off",
    placeholder: example === undefined ? format && EXAMPLES[format] : textOf(example),
  };
  if (
    type.kind === "text" &&
    !isSensitive &&
    type.pattern === undefined &&
    (type.maxLength ?? Infinity) > 120
  ) {
    return (
      <textarea
        {...shared}
        rows={1}
        value={textOf(value)}
        onInput={({ currentTarget }) => onChange(currentTarget.value || undefined)}
      />
    );
  }
  // Preact's types tie each `type` to its own roles, so they take no union of them.
  const inputType = (isSensitive ? "password" : ((format && INPUT_TYPES[format]) ?? "text")) as "text";
  const isNumber = type.kind === "integer" || type.kind === "decimal";
  const parse = (text: string): unknown => {
    if (text === "") return undefined;
    if (type.kind === "json") return parsed(text);
    return isNumber && text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
  };
  return (
    <Typed value={value} parse={parse} onChange={onChange}>
      {(typing) =>
        type.kind === "json" ? (
          <textarea {...shared} {...typing} class="mono" rows={3} spellcheck={false} />
        ) : (
          <input
            {...shared}
            {...typing}
            type={inputType}
            inputMode={isNumber || type.kind === "decimalString" ? "decimal" : undefined}
          />
        )
      }
    </Typed>
  );
}

interface TypedProps {
  readonly value: unknown;
  readonly parse: (text: string) => unknown;
  readonly onChange: (value: unknown) => void;
  readonly children: (typing: {
    value: string;
    onInput: (event: { currentTarget: { value: string } }) => void;
  }) => VNode;
}

/** Keeps the text as typed, such as `1.`, for as long as the value is the one that it gave. */
function Typed({ value, parse, onChange, children }: TypedProps): VNode {
  const [typed, setTyped] = useState<{ text: string; value: unknown }>();
  return children({
    value: typed && typed.value === value ? typed.text : textOf(value),
    onInput: ({ currentTarget: { value: text } }) => {
      const next = parse(text);
      setTyped({ text, value: next });
      onChange(next);
    },
  });
}

function textOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
