import { ApplicationContext, Rag } from "agboss";
import { SqliteFtsConnector } from "agboss/rag";
import type { JobScoutEnvironment } from "../environments/job-scout-environment.js";

@Rag({ name: "postings-rag", description: "The open job postings", topK: 3, deps: [ApplicationContext] })
export class PostingsRag extends SqliteFtsConnector {
  constructor({ environment }: ApplicationContext<JobScoutEnvironment>) {
    super({ folder: environment.postingsFolder, dbFile: environment.indexFile });
  }
}
