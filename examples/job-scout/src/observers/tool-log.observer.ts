import { ApplicationContext, Injectable, type OnToolEnd, type ToolEndEvent } from "agboss";
import type { JobScoutEnvironment } from "../environments/job-scout-environment.js";

/** Logs each tool call as a line of JSON. Events come with personal data already masked. */
@Injectable({ deps: [ApplicationContext] })
export class ToolLogObserver implements OnToolEnd {
  constructor(private readonly applicationContext: ApplicationContext<JobScoutEnvironment>) {}

  onToolEnd({ tool, args, status }: ToolEndEvent): void {
    if (this.applicationContext.environment.logsTools) console.error(JSON.stringify({ tool, args, status }));
  }
}
