import { resolve } from "node:path";
import {
  AgbossError,
  ApplicationStoppingError,
  checkOptionKeys,
  type IndexOptions,
  type IndexReport,
  type OnDestroy,
  type RagConnector,
  type RagRetrieval,
} from "@agboss/runtime";
import { invalidOption } from "../sql/options.js";
import { FolderIndex } from "./folder-index.js";

export interface FtsOptions {
  /** The documents, from the working directory. */
  readonly folder: string;
  /** The index, from the working directory. It is created if it is missing, and serves one folder. */
  readonly dbFile: string;
}

const NAME = "SqliteFtsConnector";

/** Full-text search over a folder of text files. Extend it in a `@Rag` class. It opens nothing until it is used. */
export class SqliteFtsConnector implements RagConnector, OnDestroy {
  private readonly folderIndex: FolderIndex;

  constructor(options: FtsOptions) {
    checkOptionKeys(NAME, options, ["folder", "dbFile"]);
    this.folderIndex = new FolderIndex(pathOf("folder", options.folder), pathOf("dbFile", options.dbFile));
  }

  /** An empty index is built first. That goes on even if the signal aborts, so that a later search finds it. */
  async retrieve(
    query: string,
    { topK, signal }: { readonly topK: number; readonly signal?: AbortSignal },
  ): Promise<RagRetrieval> {
    if (!Number.isSafeInteger(topK) || topK < 1) {
      throw new AgbossError("option.invalid", "`topK` of retrieve must be a whole number, 1 or more.");
    }
    return this.folderIndex.search(query, topK, signal);
  }

  /** Reads the folder, and indexes what is new or has changed. */
  index(options: IndexOptions = {}): Promise<IndexReport> {
    return this.folderIndex.update(options);
  }

  /** Stops any indexing, and closes the file. */
  onDestroy(): Promise<void> {
    return this.folderIndex.close(new ApplicationStoppingError("The knowledge base has been closed."));
  }
}

function pathOf(key: keyof FtsOptions, path: unknown): string {
  if (typeof path !== "string" || path.trim() === "" || path.includes("\0") || path === ":memory:") {
    throw invalidOption(NAME, key, `the path of a ${key === "folder" ? "folder" : "file"}`);
  }
  return resolve(path);
}
