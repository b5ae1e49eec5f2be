import { env, secret } from "agboss";
import { inProject } from "../helpers/paths.helper.js";
import type { JobScoutEnvironment } from "./job-scout-environment.js";

export const environment: JobScoutEnvironment = {
  postingsFolder: inProject("postings"),
  indexFile: inProject("postings.db"),
  pseudonymKey: secret("PSEUDONYM_KEY"),
  logsTools: env.flag("LOG_TOOLS", { default: false }),
};
