import {
  CountryCode,
  CurrencyCode,
  DateOnly,
  DateTime,
  Decimal,
  DecimalString,
  Duration,
  Email,
  Flag,
  Integer,
  ListOf,
  MediaType,
  MoneyDto,
  Nested,
  OneOf,
  OneOfDto,
  PhoneNumber,
  RecordOf,
  Text,
  TimeZone,
  Url,
  Uuid,
} from "agboss/dto";

export class BranchDto {
  @Integer() size!: number;
  @Nested(() => BranchDto, { optional: true, prompt: "what grows from it" }) next?: BranchDto;
}

export class BasketDto {
  @RecordOf(Integer) counts!: Record<string, number>;
  @Text({ optional: true }) label?: string;
}

/** Every field decorator, and the options that a dialect has to reword. */
export class EveryFieldDto {
  @Text({ minLength: 1, maxLength: 3, example: "abc" }) text!: string;
  @Text({ maxLength: 5000 }) long!: string;
  @Text({ pattern: /\p{L}\d(?=x)/u, optional: true }) unanchored?: string;
  @Text({ pattern: /^\d+-\w+$/, optional: true }) escaped?: string;
  @Integer({ min: 1, max: 9, default: 7 }) integer!: number;
  @Decimal({ min: -1.5, nullable: true }) decimal!: number | null;
  @Flag() flag!: boolean;
  @Email() email!: string;
  @Url() url!: string;
  @Uuid() uuid!: string;
  @DateTime() dateTime!: string;
  @DateOnly() dateOnly!: string;
  @Duration() duration!: string;
  @DecimalString({ scale: 2 }) decimalString!: string;
  @CurrencyCode() currency!: string;
  @CountryCode() country!: string;
  @PhoneNumber() phone!: string;
  @MediaType() mediaType!: string;
  @TimeZone() timeZone!: string;
  @OneOf({ values: ["a", 1] }) oneOf!: "a" | 1;
  @ListOf(Text({ maxLength: 1000 }), { minItems: 1, maxItems: 1000 }) list!: string[];
  @ListOf(Flag, { maxItems: 5000 }) longList!: boolean[];
  @RecordOf(ListOf(Flag)) record!: Record<string, boolean[]>;
  @Nested(BranchDto) nested!: BranchDto;
  @OneOfDto([MoneyDto, BasketDto]) union!: MoneyDto | BasketDto;
}
