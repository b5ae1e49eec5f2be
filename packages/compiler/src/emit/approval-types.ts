import { type ComponentId, type DtoField, dtosIn, type FieldType } from "@agboss/core";
import type { Components } from "../model/component.js";
import { closure } from "../model/digraph.js";

/**
 * The generated members of a role or its interpreter: `input`, the DTO that it approves, and `approves`, that DTO
 * as an approver sees it. DTOs can contain each other, so each one with something to hide is a member too.
 */
export function approvalMembersOf(
  owner: ComponentId,
  dto: ComponentId,
  components: Components,
  classOf: (id: ComponentId) => string,
): Record<string, string> {
  const fieldsOf = (id: ComponentId): readonly DtoField[] => components.ofKind(id, "dto")?.part.fields ?? [];
  const within = (ids: readonly ComponentId[]): ComponentId[] => [
    ...closure(ids, (id) => fieldsOf(id).flatMap(({ type }) => dtosIn(type))),
  ];
  const hides = (ids: readonly ComponentId[]): boolean =>
    within(ids).some((id) => fieldsOf(id).some(({ sensitive }) => sensitive));
  const masked = within([dto]).filter((id) => id === dto || hides([id]));
  const keyOf = (id: ComponentId): string => (id === dto ? "approves" : `nested${masked.indexOf(id)}`);

  const inner = (type: FieldType): string => {
    if (type.kind === "list") return `readonly (${inner(type.of)})[]`;
    if (type.kind === "record") return `{ readonly [key: string]: ${inner(type.of)} }`;
    return dtosIn(type)
      .map((id) => (masked.includes(id) ? `${classOf(owner)}["~agboss"]["${keyOf(id)}"]` : classOf(id)))
      .join(" | ");
  };
  const shown = (id: ComponentId): string => {
    const whole = classOf(id) === "unknown" ? "Record<string, unknown>" : classOf(id);
    const changed = fieldsOf(id).filter(({ sensitive, type }) => sensitive ?? hides(dtosIn(type)));
    if (changed.length === 0) return `Readonly<${whole}>`;
    const members = changed.map(({ name, type, sensitive, optional, nullable }) => {
      const seen = sensitive ? `"***"` : `${inner(type)}${nullable ? " | null" : ""}`;
      return `readonly ${JSON.stringify(name)}${optional ? "?" : ""}: ${seen}; `;
    });
    const keys = changed.map(({ name }) => JSON.stringify(name)).join(" | ");
    return `Readonly<Omit<${whole}, ${keys}>> & { ${members.join("")}}`;
  };
  return { input: classOf(dto), ...Object.fromEntries(masked.map((id) => [keyOf(id), shown(id)])) };
}
