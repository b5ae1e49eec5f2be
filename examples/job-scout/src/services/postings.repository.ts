import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { ApplicationContext, Injectable } from "agboss";
import type { PostingDto } from "../dtos/posting.dto.js";
import type { JobScoutEnvironment } from "../environments/job-scout-environment.js";

/** Each posting is a UTF-8 Markdown file, named after its id. */
@Injectable({ deps: [ApplicationContext] })
export class PostingsRepository {
  constructor(private readonly applicationContext: ApplicationContext<JobScoutEnvironment>) {}

  async ids(): Promise<string[]> {
    const files = await readdir(this.applicationContext.environment.postingsFolder);
    return files.filter((file) => file.endsWith(".md")).map((file) => basename(file, ".md"));
  }

  async read(postingId: string): Promise<PostingDto> {
    if (!(await this.ids()).includes(postingId)) throw new Error(`There is no posting ${postingId}.`);
    const bytes = await readFile(join(this.applicationContext.environment.postingsFolder, `${postingId}.md`));
    return { postingId, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  }
}
