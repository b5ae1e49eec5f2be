import { erased } from "./class.js";
import type { Named } from "./components.js";
import { declaring, type Tagged } from "./declared.js";
import type { Awaitable } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { ModelChoice } from "./model-options.js";

export const PiiKind = {
  Email: "email",
  Phone: "phone",
  PostalCode: "postal-code",
  StreetAddress: "street-address",
  PersonName: "person-name",
  DateOfBirth: "date-of-birth",
  UsSsn: "us-ssn",
  UsItin: "us-itin",
  UkNino: "uk-nino",
  IsraeliId: "israeli-id",
  PassportNumber: "passport-number",
  DriverLicense: "driver-license",
  NationalId: "national-id",
  CardNumber: "card-number",
  Iban: "iban",
  SwiftBic: "swift-bic",
  UsEin: "us-ein",
  BankAccount: "bank-account",
  IpAddress: "ip-address",
  MacAddress: "mac-address",
  GeoCoordinates: "geo-coordinates",
  ApiKey: "api-key",
  Jwt: "jwt",
  PrivateKey: "private-key",
  Password: "password",
} as const;
export type PiiKind = (typeof PiiKind)[keyof typeof PiiKind];

/** A group's kinds that need a model are covered only in a policy with `detectWithModel`. */
export const PiiGroup = {
  Contact: "contact",
  Identity: "identity",
  Government: "government",
  Financial: "financial",
  Network: "network",
  Credentials: "credentials",
} as const;
export type PiiGroup = (typeof PiiGroup)[keyof typeof PiiGroup];

/** What a model reads in place of a value. */
export type PiiAction = Tagged<"piiAction">;

export const PiiAction: {
  /** `<email>` */
  readonly replaceWithKind: () => PiiAction;
  /** Bullets for all but what is kept, or for what `pattern` matches. */
  readonly replacePart: (
    part:
      | { readonly keepFirst?: number; readonly keepLast?: number; readonly keepDomain?: boolean }
      | { readonly pattern: RegExp },
  ) => PiiAction;
  /** `<email:3fa91c>`, which becomes the value again when the model writes it. It needs a `pseudonymKey`. */
  readonly replaceWithToken: () => PiiAction;
  /** Without a text, the policy's `refusal` method gives one. */
  readonly blockWithRefusal: (options?: { readonly refusal: string }) => PiiAction;
} = {
  replaceWithKind: declaring("replaceWithKind"),
  replacePart: declaring("replacePart"),
  replaceWithToken: declaring("replaceWithToken"),
  blockWithRefusal: declaring("blockWithRefusal"),
};

export type PiiRule = Tagged<"piiRule">;

export const pii: (subject: PiiKind | PiiGroup, action: PiiAction) => PiiRule = declaring("pii");

/** `text.slice(start, end)` is the value. */
export interface PiiMatch {
  readonly start: number;
  readonly end: number;
}

export interface PiiPolicyHandler {
  /** It has to give the same matches for the same text. If it throws, the text is not sent. */
  readonly findMatches: (text: string) => Awaitable<readonly PiiMatch[]>;
}

export interface PiiRefusal {
  readonly refusal: (kind: PiiKind) => Awaitable<string>;
}

export interface PiiPolicyOptions<Deps extends Dependencies = Dependencies> extends Named, WithDeps<Deps> {
  readonly rules?: readonly PiiRule[];
  /** In place of `rules`, for a class that finds its own matches. */
  readonly action?: PiiAction;
  /** The model that finds the kinds that have no pattern. It reads those values. */
  readonly detectWithModel?: string | (ModelChoice & { readonly model: string });
  /** The key of this policy's tokens, of 16 characters or more; by default the application's. */
  readonly pseudonymKey?: string | undefined;
}

type PolicyClass<Action> = [Action] extends [never] ? object & Partial<PiiRefusal> : PiiPolicyHandler;

/** Keeps personal data from models, events and telemetry. List it in `piiPolicies`. */
export const PiiPolicy: <const Deps extends Dependencies = [], Action extends PiiAction = never>(
  options: PiiPolicyOptions<Deps> & { readonly action?: Action },
) => ComponentDecorator<Deps, PolicyClass<Action>> = () => erased;
