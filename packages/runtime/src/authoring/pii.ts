import { erased } from "./class.js";
import { declaring, type Tagged } from "./declared.js";
import type { Awaitable } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { ModelChoice } from "./model-options.js";
import type { Named } from "./node-options.js";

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
// eslint-disable-next-line @typescript-eslint/no-namespace -- Only a namespace makes `PiiKind.Iban` a type too.
export declare namespace PiiKind {
  type Email = typeof PiiKind.Email;
  type Phone = typeof PiiKind.Phone;
  type PostalCode = typeof PiiKind.PostalCode;
  type StreetAddress = typeof PiiKind.StreetAddress;
  type PersonName = typeof PiiKind.PersonName;
  type DateOfBirth = typeof PiiKind.DateOfBirth;
  type UsSsn = typeof PiiKind.UsSsn;
  type UsItin = typeof PiiKind.UsItin;
  type UkNino = typeof PiiKind.UkNino;
  type IsraeliId = typeof PiiKind.IsraeliId;
  type PassportNumber = typeof PiiKind.PassportNumber;
  type DriverLicense = typeof PiiKind.DriverLicense;
  type NationalId = typeof PiiKind.NationalId;
  type CardNumber = typeof PiiKind.CardNumber;
  type Iban = typeof PiiKind.Iban;
  type SwiftBic = typeof PiiKind.SwiftBic;
  type UsEin = typeof PiiKind.UsEin;
  type BankAccount = typeof PiiKind.BankAccount;
  type IpAddress = typeof PiiKind.IpAddress;
  type MacAddress = typeof PiiKind.MacAddress;
  type GeoCoordinates = typeof PiiKind.GeoCoordinates;
  type ApiKey = typeof PiiKind.ApiKey;
  type Jwt = typeof PiiKind.Jwt;
  type PrivateKey = typeof PiiKind.PrivateKey;
  type Password = typeof PiiKind.Password;
}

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

/** What a model reads in place of a value. `Asks` says whether the policy's `refusal` method may be called. */
export type PiiAction<Asks extends boolean = boolean> = Tagged<"piiAction"> & { readonly "~asks"?: Asks };

export const PiiAction: {
  /** `<email>` */
  readonly replaceWithKind: () => PiiAction<false>;
  /** Bullets for all but what is kept, or for what `pattern` matches. */
  readonly replacePart: (
    part:
      | { readonly keepFirst?: number; readonly keepLast?: number; readonly keepDomain?: boolean }
      | { readonly pattern: RegExp },
  ) => PiiAction<false>;
  /** `<email:3fa91c>`, which becomes the value again when the model writes it. It needs a `pseudonymKey`. */
  readonly replaceWithToken: () => PiiAction<false>;
  /** Without a text, the policy's `refusal` method gives one. */
  readonly blockWithRefusal: {
    (options: { readonly refusal: string }): PiiAction<false>;
    (options?: { readonly refusal: string }): PiiAction;
  };
} = {
  replaceWithKind: declaring("replaceWithKind"),
  replacePart: declaring("replacePart"),
  replaceWithToken: declaring("replaceWithToken"),
  blockWithRefusal: declaring("blockWithRefusal"),
};

/** `Refused` holds the kinds for which the rule calls its policy's `refusal` method. */
export type PiiRule<Refused extends PiiKind = PiiKind> = Tagged<"piiRule"> & {
  readonly "~refused"?: Refused;
};

export const pii: <Subject extends PiiKind | PiiGroup, Asks extends boolean>(
  subject: Subject,
  action: PiiAction<Asks>,
) => PiiRule<true extends Asks ? (Subject extends PiiKind ? Subject : PiiKind) : never> = declaring("pii");

/** `text.slice(start, end)` is the value. */
export interface PiiMatch {
  readonly start: number;
  readonly end: number;
}

export interface PiiPolicyHandler {
  /** It has to give the same matches for the same text. If it throws, the text is not sent. */
  readonly findMatches: (text: string) => Awaitable<readonly PiiMatch[]>;
}

export interface PiiRefusal<Kind extends PiiKind = PiiKind> {
  readonly refusal: (kind: Kind) => Awaitable<string>;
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

type PolicyClass<Action, Rule extends PiiRule> = [Action] extends [never]
  ? object & Partial<PiiRefusal<NonNullable<Rule["~refused"]>>>
  : PiiPolicyHandler;

/** Keeps personal data from models, events and telemetry. List it in `piiPolicies`. */
export const PiiPolicy: <
  const Deps extends Dependencies = [],
  Action extends PiiAction = never,
  Rule extends PiiRule = PiiRule,
>(
  options: PiiPolicyOptions<Deps> & { readonly action?: Action; readonly rules?: readonly Rule[] },
) => ComponentDecorator<Deps, PolicyClass<Action, Rule>> = () => erased;
