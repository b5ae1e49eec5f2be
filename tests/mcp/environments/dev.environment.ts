import { env, secret } from "agboss";

export const environment = { remoteUrl: env("ADDRESS"), token: secret("TOKEN") };
