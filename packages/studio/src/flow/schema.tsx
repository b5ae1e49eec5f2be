import type { ComponentId, DtoField, FieldType } from "@agboss/core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Model } from "../api/index.js";
import { dtosOf, limitsOf, typeText } from "../form/types.js";

type Dtos = Model["dtos"];

/** The fields of these DTOs. A nested one opens on request, since DTOs can contain each other. */
export function Schema({ ids, dtos }: { ids: readonly ComponentId[]; dtos: Dtos }): VNode {
  return (
    <>
      {ids.map((id) => (
        <ul key={id} class="schema" aria-label={dtos[id]?.className}>
          {ids.length > 1 && <li class="muted">{dtos[id]?.className}</li>}
          {dtos[id]?.fields.map((field) => (
            <FieldLine key={field.name} field={field} dtos={dtos} />
          ))}
        </ul>
      ))}
    </>
  );
}

function FieldLine({ field, dtos }: { field: DtoField; dtos: Dtos }): VNode {
  const { name, type, optional, nullable, sensitive, prompt } = field;
  const [isOpen, setIsOpen] = useState(false);
  const notes = [
    limitsOf(type),
    field.default !== undefined && `default ${JSON.stringify(field.default)}`,
    prompt,
  ];
  const text = (of: FieldType): string => typeText(of, dtos) + (nullable ? " | null" : "");
  return (
    <li>
      <div class="schema-line">
        <code>
          {name}
          {optional && "?"}
        </code>
        {sensitive && <span class="tag">sensitive</span>}
        {dtosOf(type).length > 0 ? (
          <button type="button" class="link type" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
            {text(type)}
          </button>
        ) : (
          <span class="type">{text(type)}</span>
        )}
      </div>
      {notes.some(Boolean) && <p class="hint">{notes.filter(Boolean).join(" · ")}</p>}
      {isOpen && <Schema ids={dtosOf(type)} dtos={dtos} />}
    </li>
  );
}
