import type { AgentConfig } from "../wire/types.js";
import type { CONVENTIONS } from "./conventions.js";

/**
 * The configuration that a handler sees for a `configSchema`: a key with a default is always there, and a secret
 * reference has become a string. What the schema does not pin down is `unknown`.
 */
export type ConfigOf<Schema> = Schema extends { properties: object }
  ? ObjectOf<Schema, Schema, "default">
  : AgentConfig;

/** `Filled` is the keyword that makes a property present, or `never` where defaults are not applied. */
type ValueOf<Schema, Root, Filled extends string> = Schema extends { $ref: infer Ref }
  ? ValueOf<Referenced<Ref, Root>, Root, Filled>
  : Schema extends { const: infer Value }
    ? Value
    : Schema extends { enum: readonly (infer Value)[] }
      ? Value
      : Schema extends { type: infer Name }
        ? Named<Name extends readonly (infer Each)[] ? Each : Name, Schema, Root, Filled>
        : Schema extends { anyOf: readonly (infer Member)[] } | { oneOf: readonly (infer Member)[] }
          ? ValueOf<Member, Root, never>
          : unknown;

type Referenced<Ref, Root> = Ref extends `${string}config.json#/$defs/${infer Name}`
  ? Field<typeof CONVENTIONS, Name>
  : Ref extends `#/$defs/${infer Name}`
    ? Field<Field<Root, "$defs">, Name>
    : unknown;

type Field<Holder, Key> = Key extends keyof Holder ? Holder[Key] : unknown;

interface Scalars {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type Named<Name, Schema, Root, Filled extends string> = Name extends "array"
  ? ValueOf<Schema extends { prefixItems: unknown } ? unknown : Field<Schema, "items">, Root, Filled>[]
  : Name extends "object"
    ? Schema extends { required: readonly ["secretRef"]; additionalProperties: false }
      ? string
      : ObjectOf<Schema, Root, Filled>
    : Field<Scalars, Name>;

type ObjectOf<Schema, Root, Filled extends string> = Schema extends { properties: infer Properties }
  ? Flat<
      { [Key in Present<Schema, Properties, Filled>]: ValueOf<Properties[Key], Root, Filled> } & {
        [Key in Exclude<keyof Properties, Present<Schema, Properties, Filled>>]?: ValueOf<
          Properties[Key],
          Root,
          Filled
        >;
      } & (Schema extends { additionalProperties: false } ? unknown : AgentConfig)
    >
  : Record<string, ValueOf<Field<Schema, "additionalProperties">, Root, Filled>>;

type Present<Schema, Properties, Filled extends string> = keyof Properties &
  (
    | {
        [Key in keyof Properties]: [Filled & keyof Properties[Key]] extends [never] ? never : Key;
      }[keyof Properties]
    | (Schema extends { required: readonly (infer Key)[] } ? (string extends Key ? never : Key) : never)
  );

type Flat<Value> = { [Key in keyof Value]: Value[Key] };
