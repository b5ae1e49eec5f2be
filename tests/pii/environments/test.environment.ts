import { secret } from "agboss";

export const environment = { piiKey: secret("PII_KEY") };
