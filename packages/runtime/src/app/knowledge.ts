import type { IndexProgress, IndexReport } from "../authoring/knowledge.js";

export interface KnowledgeIndexOptions {
  /** Without it, every knowledge base that has an `index` method. */
  readonly name?: string | undefined;
  readonly onProgress?: ((progress: IndexProgress & { readonly name: string }) => void) | undefined;
}

/** The knowledge bases that an app's agents use. */
export interface Knowledge {
  /** Sorted by name. */
  list(): { readonly name: string; readonly description: string; readonly hasIndex: boolean }[];
  /** Brings their indexes up to date, one after another, and stops at the first that fails. */
  index(options?: KnowledgeIndexOptions): Promise<(IndexReport & { readonly name: string })[]>;
}
