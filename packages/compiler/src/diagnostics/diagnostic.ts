/** A range of a file. Lines and columns count from 1, and the end is the first place past the range. */
export interface SourceRange {
  /** Relative to the project's folder, with forward slashes. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface RelatedPlace extends SourceRange {
  readonly message: string;
}

/** A way through a workflow's flow, by the names that `agboss describe` shows. */
export interface FlowPath {
  readonly workflow: string;
  readonly nodes: readonly string[];
}

export interface Diagnostic extends SourceRange {
  /** A code of the error reference, or TypeScript's own, such as `TS2322`. */
  readonly code: string;
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly fix?: string;
  /** The text of the line on which the range begins. */
  readonly excerpt: string;
  readonly related: readonly RelatedPlace[];
  /** For a mistake that shows on one path, or in one loop: all of that path. */
  readonly path?: FlowPath;
}
