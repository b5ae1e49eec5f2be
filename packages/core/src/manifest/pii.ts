import type { ComponentId } from "./common.js";

/** The kinds of personal data, by group. */
export const PII_GROUPS = {
  contact: ["email", "phone", "postal-code", "street-address"],
  identity: ["person-name", "date-of-birth"],
  government: [
    "us-ssn",
    "us-itin",
    "uk-nino",
    "israeli-id",
    "passport-number",
    "driver-license",
    "national-id",
  ],
  financial: ["card-number", "iban", "swift-bic", "us-ein", "bank-account"],
  network: ["ip-address", "mac-address", "geo-coordinates"],
  credentials: ["api-key", "jwt", "private-key", "password"],
} as const;

/** Those that have no form to be known by. */
const PII_MODEL_KINDS = [
  "street-address",
  "person-name",
  "date-of-birth",
  "passport-number",
  "driver-license",
  "national-id",
  "bank-account",
] as const;

export type PiiPatternKind = Exclude<
  (typeof PII_GROUPS)[keyof typeof PII_GROUPS][number],
  (typeof PII_MODEL_KINDS)[number]
>;

export function needsModel(kind: string): boolean {
  return (PII_MODEL_KINDS as readonly string[]).includes(kind);
}

/** What a model reads in place of a value. */
export type Masking =
  | { readonly action: "kind" | "token" }
  | {
      readonly action: "part";
      readonly keepFirst?: number | undefined;
      readonly keepLast?: number | undefined;
      readonly keepDomain?: boolean | undefined;
      readonly pattern?: { readonly source: string; readonly flags: string } | undefined;
    }
  | { readonly action: "block"; readonly refusal?: string | undefined };

export interface PiiRulePart {
  /** A kind, or a detector's label. */
  readonly kind: string;
  readonly masking: Masking;
  /** It was written for the kind's group, so a rule for the kind itself outranks it. */
  readonly isOfGroup?: true;
}

/** What a module or a node says of policies. */
export interface UnderPolicies {
  readonly piiPolicies?: readonly ComponentId[];
  readonly excludePiiPolicies?: readonly ComponentId[];
}

/** The policies that a part lists. */
export function policiesOf(part: object): readonly ComponentId[] {
  return (part as UnderPolicies).piiPolicies ?? [];
}

export function exclusionsOf(part: object): readonly ComponentId[] {
  return (part as UnderPolicies).excludePiiPolicies ?? [];
}
