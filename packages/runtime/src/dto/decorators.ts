import type {
  DataOf,
  DecimalStringOptions,
  DtoRef,
  ElementOf,
  FieldDecorator,
  FieldElement,
  FieldOptions,
  ListOptions,
  NumberOptions,
  OneOfOptions,
  TextOptions,
} from "./field-types.js";
import { linking } from "./links.js";

type PlainDecorator<Value> = <Optional extends boolean = false, Nullable extends boolean = false>(
  options?: FieldOptions<Value, Optional, Nullable>,
) => FieldDecorator<Value, Value, NoInfer<Optional>, NoInfer<Nullable>>;

/** A `string`. */
export function Text<Optional extends boolean = false, Nullable extends boolean = false>(
  _options?: TextOptions<Optional, Nullable>,
): FieldDecorator<string, string, NoInfer<Optional>, NoInfer<Nullable>> {
  return linking();
}

/** A whole `number`, within the safe range. */
export function Integer<Optional extends boolean = false, Nullable extends boolean = false>(
  _options?: NumberOptions<Optional, Nullable>,
): FieldDecorator<number, number, NoInfer<Optional>, NoInfer<Nullable>> {
  return linking();
}

/** A finite `number`. */
export function Decimal<Optional extends boolean = false, Nullable extends boolean = false>(
  _options?: NumberOptions<Optional, Nullable>,
): FieldDecorator<number, number, NoInfer<Optional>, NoInfer<Nullable>> {
  return linking();
}

/** A `boolean`. */
export const Flag: PlainDecorator<boolean> = () => linking();

/** An email address. */
export const Email: PlainDecorator<string> = () => linking();

/** An absolute URL, of any scheme. */
export const Url: PlainDecorator<string> = () => linking();

/** A UUID, of any version. */
export const Uuid: PlainDecorator<string> = () => linking();

/** An ISO 8601 date and time with an offset or `Z`: `2026-03-01T09:30:00Z`. */
export const DateTime: PlainDecorator<string> = () => linking();

/** A calendar date: `2026-03-01`. */
export const DateOnly: PlainDecorator<string> = () => linking();

/** An ISO 8601 duration: `PT1H30M`. */
export const Duration: PlainDecorator<string> = () => linking();

/** An ISO 4217 currency code: `USD`. */
export const CurrencyCode: PlainDecorator<string> = () => linking();

/** An ISO 3166-1 alpha-2 country code: `DE`. */
export const CountryCode: PlainDecorator<string> = () => linking();

/** An E.164 phone number: `+14155550123`. */
export const PhoneNumber: PlainDecorator<string> = () => linking();

/** A media type without parameters: `image/png`. */
export const MediaType: PlainDecorator<string> = () => linking();

/** An IANA time zone, such as `Europe/Paris`, or `UTC`. */
export const TimeZone: PlainDecorator<string> = () => linking();

/** An exact decimal number in a `string`: `"19.99"`. */
export function DecimalString<Optional extends boolean = false, Nullable extends boolean = false>(
  _options?: DecimalStringOptions<Optional, Nullable>,
): FieldDecorator<string, string, NoInfer<Optional>, NoInfer<Nullable>> {
  return linking();
}

/** One of some strings or numbers. The field's type is their union. */
export function OneOf<
  const Value extends string | number,
  Optional extends boolean = false,
  Nullable extends boolean = false,
>(
  _options: OneOfOptions<Value, Optional, Nullable>,
): FieldDecorator<NoInfer<Value>, NoInfer<Value>, NoInfer<Optional>, NoInfer<Nullable>> {
  return linking();
}

/** An array: `@ListOf(LineDto)`, `@ListOf(Text)` or `@ListOf(Text({ maxLength: 5 }))`. */
export function ListOf<
  Element extends FieldElement,
  Optional extends boolean = false,
  Nullable extends boolean = false,
>(
  element: Element,
  _options?: ListOptions<ElementOf<Element, "wide">, Optional, Nullable>,
): FieldDecorator<
  ElementOf<Element, "narrow">[],
  readonly ElementOf<Element, "wide">[],
  NoInfer<Optional>,
  NoInfer<Nullable>
> {
  return linking(element);
}

/** A `Record<string, T>`. It takes the same elements as `ListOf`. */
export function RecordOf<
  Element extends FieldElement,
  Optional extends boolean = false,
  Nullable extends boolean = false,
>(
  element: Element,
  _options?: FieldOptions<Record<string, ElementOf<Element, "wide">>, Optional, Nullable>,
): FieldDecorator<
  Record<string, ElementOf<Element, "narrow">>,
  Record<string, ElementOf<Element, "wide">>,
  NoInfer<Optional>,
  NoInfer<Nullable>
> {
  return linking(element);
}

/** Another DTO. Write `() => Dto` for one that is declared later or contains itself. */
export function Nested<
  Dto extends DtoRef,
  Optional extends boolean = false,
  Nullable extends boolean = false,
>(
  dto: Dto,
  _options?: FieldOptions<DataOf<Dto>, Optional, Nullable>,
): FieldDecorator<DataOf<Dto>, DataOf<Dto>, NoInfer<Optional>, NoInfer<Nullable>> {
  return linking(dto);
}

/** One of several DTOs: `@OneOfDto([CardDto, TransferDto])`. A value is read as the one that keeps most of it. */
export function OneOfDto<
  const Dtos extends readonly DtoRef[],
  Optional extends boolean = false,
  Nullable extends boolean = false,
>(
  dtos: Dtos,
  options?: FieldOptions<DataOf<Dtos[number]>, Optional, Nullable>,
): FieldDecorator<DataOf<Dtos[number]>, DataOf<Dtos[number]>, NoInfer<Optional>, NoInfer<Nullable>>;
export function OneOfDto<Dtos extends readonly DtoRef[]>(
  ...dtos: Dtos
): FieldDecorator<DataOf<Dtos[number]>, DataOf<Dtos[number]>, false, false>;
export function OneOfDto<
  Dtos extends readonly DtoRef[],
  Optional extends boolean = false,
  Nullable extends boolean = false,
>(
  ...args: [...dtos: Dtos, options: FieldOptions<DataOf<Dtos[number]>, Optional, Nullable>]
): FieldDecorator<DataOf<Dtos[number]>, DataOf<Dtos[number]>, NoInfer<Optional>, NoInfer<Nullable>>;
export function OneOfDto(...args: readonly unknown[]): unknown {
  return linking(args);
}
