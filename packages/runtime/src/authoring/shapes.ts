import type { AnyClass, DtoClass } from "./class.js";
import { declaring, type Tagged } from "./declared.js";

/** Ties a shape to its values' type; no such property exists. */
interface Holding<Value> {
  readonly "~value": Value;
}

export interface ListShape<Item extends object = object> extends Tagged<"listOf">, Holding<Item[]> {}
export interface OneOfShape<Value = unknown> extends Tagged<"oneOf">, Holding<Value> {}
export type OptionalShape = Tagged<"optional">;
export type HistoryShape = Tagged<"historyOf">;

/** One value on a path: a DTO, or a list of them. */
export type ValueShape = DtoClass | ListShape;
/** What a step returns. */
export type OutputShape = ValueShape | OneOfShape;
/** A node's fields. Each is filled by its shape, with the latest such value on the path. */
export type InputFields = Readonly<Record<string, OutputShape | OptionalShape | HistoryShape>>;

/** The type of the values of a DTO class, a `listOf` or a `oneOf`. */
export type ValueOf<Shape> =
  Shape extends DtoClass<infer Data> ? Data : Shape extends Holding<infer Value> ? Value : never;

export const listOf: <Item extends object>(dto: DtoClass<Item>) => ListShape<Item> = declaring("listOf");

/** As an output: the step returns one of these. As an input: the latest of them that the path has given. */
export const oneOf: <Shapes extends [ValueShape, ValueShape, ...ValueShape[]]>(
  ...alternatives: Shapes
) => OneOfShape<ValueOf<Shapes[number]>> = declaring("oneOf");

/** As an input, or at a join: the value may be absent. Around a branch: its failure is reported and skipped. */
export const optional: (of: OutputShape | HistoryShape | AnyClass | Tagged<"node">) => OptionalShape =
  declaring("optional");

/** An input that comes with up to `limit` of its earlier versions. */
export const historyOf: (shape: ValueShape, options: { readonly limit: number }) => HistoryShape =
  declaring("historyOf");

/** A field of a handler's input. */
export interface Produced<Value> {
  readonly value: Value;
  /** The class of the node that gave the value. */
  readonly producer: AnyClass;
}

/** A `historyOf` field of a handler's input. */
export interface History<Value> {
  readonly current: Produced<Value>;
  /** Oldest first. */
  readonly previous: readonly Produced<Value>[];
}

/** One alternative of a `oneOf`, which says which one it is. */
export interface Variant<Value> {
  readonly variant: AnyClass;
  readonly value: Value;
}

/** What an action with a `oneOf` output returns. For a `listOf(XDto)` alternative, pass `XDto` and the list. */
export function variant<Data extends object>(dto: DtoClass<Data>, value: NoInfer<Data>): Variant<Data>;
export function variant<Data extends object>(
  dto: DtoClass<Data>,
  value: readonly NoInfer<Data>[],
): Variant<Data[]>;
export function variant(dto: DtoClass, value: unknown): Variant<unknown> {
  return { variant: dto, value };
}

/** Narrows a `oneOf` field, or a variant, to one of its alternatives. */
export function isVariant<Field extends Variant<unknown>, Data extends object>(
  field: Field | undefined,
  dto: DtoClass<Data>,
): field is Extract<Field, Variant<Data>> {
  return field?.variant === dto;
}
