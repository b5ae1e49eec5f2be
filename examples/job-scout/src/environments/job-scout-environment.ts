import type { Secret } from "agboss";

export class JobScoutEnvironment {
  readonly postingsFolder!: string;
  readonly indexFile!: string;
  readonly pseudonymKey!: Secret;
  readonly logsTools!: boolean;
}
