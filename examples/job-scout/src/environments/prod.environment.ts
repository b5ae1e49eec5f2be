import { env, secret } from "agboss";
import type { JobScoutEnvironment } from "./job-scout-environment.js";

export const environment: JobScoutEnvironment = {
  postingsFolder: env("POSTINGS_FOLDER"),
  indexFile: env("INDEX_FILE"),
  pseudonymKey: secret("PSEUDONYM_KEY"),
  logsTools: env.flag("LOG_TOOLS", { default: true }),
};
