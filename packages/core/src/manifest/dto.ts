import type { ComponentId, Json } from "./common.js";
import type { Masking } from "./pii.js";

/** The string formats that have a field decorator of their own. */
export type TextFormat =
  | "email"
  | "url"
  | "uuid"
  | "dateTime"
  | "dateOnly"
  | "duration"
  | "currencyCode"
  | "countryCode"
  | "phoneNumber"
  | "mediaType"
  | "timeZone";

export type FieldType =
  | {
      readonly kind: "text";
      readonly minLength?: number;
      readonly maxLength?: number;
      readonly pattern?: string;
    }
  | { readonly kind: "integer" | "decimal"; readonly min?: number; readonly max?: number }
  | { readonly kind: "flag" }
  | { readonly kind: "format"; readonly format: TextFormat }
  | { readonly kind: "decimalString"; readonly scale?: number }
  | { readonly kind: "oneOf"; readonly values: readonly (string | number)[] }
  | { readonly kind: "list"; readonly of: FieldType; readonly minItems?: number; readonly maxItems?: number }
  | { readonly kind: "record"; readonly of: FieldType }
  /** Any JSON object. Only standard DTOs have such fields. */
  | { readonly kind: "json" }
  | { readonly kind: "nested"; readonly dto: ComponentId }
  | { readonly kind: "oneOfDto"; readonly dtos: readonly ComponentId[] };

export interface DtoField {
  readonly name: string;
  readonly type: FieldType;
  readonly prompt?: string;
  readonly optional?: true;
  readonly nullable?: true;
  readonly default?: Json;
  readonly example?: Json;
  /** Shown as `***` to whoever is asked to approve or to answer. */
  readonly sensitive?: true;
  /** For a sensitive field that models may not read either. */
  readonly masking?: Masking;
}

/** A rule across fields. Only the standard DTOs, and the classes that extend them, have any. */
export interface DtoRule {
  readonly kind: "daysInOrder" | "instantsInOrder" | "exactlyOne" | "atLeastOne";
  readonly fields: readonly [string, string];
}

export interface DtoPart {
  readonly kind: "dto";
  readonly id: ComponentId;
  readonly className: string;
  /** Inherited fields first, then the class's own, each in declaration order. */
  readonly fields: readonly DtoField[];
  readonly rules: readonly DtoRule[];
  /** For a subclass of `TenantContext` or `ExecutionContext`: the fields are those that it adds. */
  readonly context?: "tenant" | "execution";
}

/** The DTOs that a value of this type holds directly. */
export function dtosIn(type: FieldType): readonly ComponentId[] {
  switch (type.kind) {
    case "nested":
      return [type.dto];
    case "oneOfDto":
      return type.dtos;
    case "list":
    case "record":
      return dtosIn(type.of);
    default:
      return [];
  }
}
