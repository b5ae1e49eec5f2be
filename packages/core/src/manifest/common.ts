export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

export type JsonSchema = Readonly<Record<string, Json>>;

/**
 * Names a class or an injection token, the same on every machine: `shop/src/a.action.ts#AAction` (package,
 * file, name) for a user's, `agboss#MoneyDto` for ours.
 */
export type ComponentId = string;

/** The id of a class that agboss exports. */
export function builtInId(exportName: string): ComponentId {
  return `agboss#${exportName}`;
}

export function isBuiltIn(id: ComponentId): boolean {
  return id.startsWith(builtInId(""));
}

/** The name of the class or token that an id stands for. */
export function nameIn(id: ComponentId): string {
  return id.slice(id.lastIndexOf("#") + 1);
}

/** What travels along an edge: one DTO, or a list of them. */
export interface Shape {
  readonly dto: ComponentId;
  /** The shape as users write it: `XDto` or `listOf(XDto)`. Journals record it, so it holds no file path. */
  readonly label: string;
  readonly list: boolean;
}

/** The shape that a value was given as. The only one is taken whatever its label, since its DTO may have been renamed. */
export function shapeLabelled(shapes: readonly Shape[], label: string | undefined): Shape | undefined {
  return shapes.length === 1 ? shapes[0] : shapes.find((shape) => shape.label === label);
}

/** Reads an entry that the compiler has proved to exist; a miss is a fault in agboss. */
export function known<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`Internal error in agboss: ${what} is missing.`);
  return value;
}
