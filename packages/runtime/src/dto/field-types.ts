import type { AnyClass } from "../authoring/class.js";
import type { PiiAction } from "../authoring/pii.js";

declare const holds: unique symbol;

/** A field's type lies between `Narrow` and `Wide`, which differ only in that `Wide` has readonly arrays. */
interface Holds<Narrow, Wide> {
  readonly [holds]: { readonly narrow: Narrow; readonly wide: Wide };
}

/** `Extra` if the option is known to be set. */
type IfSet<Option, Extra> = [Option] extends [true] ? Extra : never;
/** `Extra` unless the option is known not to be set. */
type IfMaybe<Option, Extra> = true extends Option ? Extra : never;

/** No decorator context fits this, so TypeScript prints the problem. */
interface Mismatch<Problem> {
  readonly mismatch: Problem;
}

type OptionalFits<This, Name, Optional> =
  Partial<Pick<This, Name & keyof This>> extends Pick<This, Name & keyof This>
    ? true extends Optional
      ? unknown
      : Mismatch<"a field declared with ? needs optional: true">
    : [Optional] extends [true]
      ? Mismatch<"optional: true needs a field declared with ?">
      : unknown;

type TypeFits<Field, Narrow, Wide> = [Field, Narrow] extends [Wide, Field]
  ? unknown
  : Mismatch<["the field's type must be", Narrow]>;

/** What a field decorator such as `Text()` returns. It fits only a field of the type that it validates. */
// The compiler reads the first two type arguments, and so agrees with `tsc`.
export interface FieldDecorator<
  Narrow,
  Wide,
  Optional extends boolean,
  Nullable extends boolean,
> extends Holds<Narrow, Wide> {
  /** Under `experimentalDecorators`, where only `agboss build` compares the types. */
  (target: object, key: string | symbol): void;
  <This, Field, Name extends string | symbol>(
    value: undefined,
    context: ClassFieldDecoratorContext<This, Field> & { readonly name: Name } & NoInfer<
        OptionalFits<This, Name, Optional> &
          TypeFits<
            Field,
            Narrow | IfSet<Nullable, null>,
            Wide | IfMaybe<Nullable, null> | IfMaybe<Optional, undefined>
          >
      >,
  ): void;
}

/** A DTO class, or `() => Dto` for one that is declared later or contains itself. */
export type DtoRef = AnyClass<object> | (() => AnyClass<object>);

/** What a list or a record holds: a DTO, `Text`, or `Text({ maxLength: 5 })`. */
export type FieldElement = DtoRef | Holds<unknown, unknown> | (() => Holds<unknown, unknown>);

export type DataOf<Ref> =
  Ref extends AnyClass<infer Data> ? Data : Ref extends () => AnyClass<infer Data> ? Data : never;

export type ElementOf<Element, Bound extends "narrow" | "wide"> = Element extends
  Holds<infer Narrow, infer Wide> | (() => Holds<infer Narrow, infer Wide>)
  ? Holds<Narrow, Wide>[typeof holds][Bound]
  : DataOf<Element>;

/** The options of every field decorator. */
export interface FieldOptions<
  Value = unknown,
  Optional extends boolean = boolean,
  Nullable extends boolean = boolean,
> {
  /** What a model reads about the field: its description in JSON Schema. */
  readonly prompt?: string;
  /** The field may be left out. Declare it as `name?:`. */
  readonly optional?: Optional;
  /** The field may be `null`. Add `| null` to its type. */
  readonly nullable?: Nullable;
  /** The value of the field when it is left out. */
  readonly default?: NoInfer<Value | IfMaybe<Nullable, null>>;
  /** A valid value, shown to models. */
  readonly example?: NoInfer<Value | IfMaybe<Nullable, null>>;
  /** Shown as `***` in approvals and events. Tools and the store get it whole, and so do models, unless it is an action. */
  readonly sensitive?: boolean | PiiAction;
}

export interface TextOptions<
  Optional extends boolean = boolean,
  Nullable extends boolean = boolean,
> extends FieldOptions<string, Optional, Nullable> {
  /** In Unicode code points. */
  readonly minLength?: number;
  /** In Unicode code points. */
  readonly maxLength?: number;
  /** Matches anywhere in the text unless anchored with `^` and `$`. It takes no flag but `u`. */
  readonly pattern?: RegExp | string;
}

export interface NumberOptions<
  Optional extends boolean = boolean,
  Nullable extends boolean = boolean,
> extends FieldOptions<number, Optional, Nullable> {
  /** The least value allowed. */
  readonly min?: number;
  /** The greatest value allowed. */
  readonly max?: number;
}

export interface DecimalStringOptions<
  Optional extends boolean = boolean,
  Nullable extends boolean = boolean,
> extends FieldOptions<string, Optional, Nullable> {
  /** The most digits allowed after the point. */
  readonly scale?: number;
}

export interface OneOfOptions<
  Value extends string | number = string | number,
  Optional extends boolean = boolean,
  Nullable extends boolean = boolean,
> extends FieldOptions<Value, Optional, Nullable> {
  /** Every member of the field's union. For a string enum, `Object.values(TheEnum)`. */
  readonly values: readonly Value[];
}

export interface ListOptions<
  Item = unknown,
  Optional extends boolean = boolean,
  Nullable extends boolean = boolean,
> extends FieldOptions<readonly Item[], Optional, Nullable> {
  readonly minItems?: number;
  readonly maxItems?: number;
}
