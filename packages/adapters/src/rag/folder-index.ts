import type { IndexOptions, IndexReport, RagRetrieval } from "@agboss/runtime";
import { listFolder } from "./folder.js";
import { indexErrorOf, IndexFile } from "./index-file.js";
import { folderKey, Indexer } from "./indexer.js";
import { isBuilt, search } from "./search.js";

/** Runs work in the order of asking, one piece at a time. */
class Turns {
  private last: Promise<unknown> = Promise.resolve();

  take<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }
}

/** A folder and its index. Searches share one connection, and each update has its own, so neither waits for the other. */
export class FolderIndex {
  private readonly key: string;
  private readonly reads = new Turns();
  private readonly updates = new Turns();
  private readonly closing = new AbortController();
  private reader: IndexFile | undefined;
  private building: Promise<void> | undefined;

  constructor(
    private readonly folder: string,
    private readonly dbFile: string,
  ) {
    this.key = folderKey(folder, dbFile);
  }

  async search(query: string, topK: number, signal: AbortSignal | undefined): Promise<RagRetrieval> {
    signal?.throwIfAborted();
    if (!(await this.isBuilt())) {
      await (this.building ??= this.build().finally(() => (this.building = undefined)));
    }
    signal?.throwIfAborted();
    return this.read((file) => search(file, query, topK));
  }

  update(options: IndexOptions): Promise<IndexReport> {
    return this.updates.take(() => this.updateNow(options));
  }

  async close(reason: Error): Promise<void> {
    this.closing.abort(reason);
    await this.updates.take(() => undefined);
    await this.reads.take(() => {
      this.closeReader();
    });
  }

  private isBuilt(): Promise<boolean> {
    return this.read((file) => isBuilt(file, this.key));
  }

  private build(): Promise<void> {
    return this.updates.take(async () => {
      // An update that was under way may have built it.
      if (await this.isBuilt()) return;
      const { skipped } = await this.updateNow({});
      const [first] = skipped;
      if (!first) return;
      // No one reads this build's report.
      const others = skipped.length > 1 ? ` \`agboss rag index\` names the other ${skipped.length - 1}.` : "";
      const message = `The index of ${this.folder} leaves out ${first.source}: ${first.reason}.${others}`;
      process.emitWarning(message, "AgbossWarning");
    });
  }

  private async updateNow(options: IndexOptions): Promise<IndexReport> {
    const { signal } = this.closing;
    signal.throwIfAborted();
    const listing = await listFolder(this.folder, this.dbFile);
    let file: IndexFile | undefined;
    try {
      file = await IndexFile.open(this.dbFile);
      return await new Indexer(file, signal).update(listing, this.key, options);
    } catch (error) {
      // What the caller's `onProgress` throws is no fault of the file's.
      throw !file || isFromSqlite(error) ? indexErrorOf(this.dbFile, error) : error;
    } finally {
      file?.close();
    }
  }

  private read<Result>(work: (file: IndexFile) => Promise<Result>): Promise<Result> {
    return this.reads.take(async () => {
      this.closing.signal.throwIfAborted();
      try {
        if (this.reader && !(await this.reader.isCurrent())) this.closeReader();
        return await work((this.reader ??= await IndexFile.open(this.dbFile)));
      } catch (error) {
        this.closeReader();
        throw indexErrorOf(this.dbFile, error);
      }
    });
  }

  private closeReader(): void {
    this.reader?.close();
    this.reader = undefined;
  }
}

function isFromSqlite(error: unknown): boolean {
  return String((error as { code?: unknown } | null)?.code).startsWith("SQLITE_");
}
