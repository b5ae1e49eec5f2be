import type { ComponentId } from "@agboss/core";
import type { Span } from "../model/span.js";
import type { Code } from "./catalogue/index.js";
import type { FlowPath } from "./diagnostic.js";

export interface Related {
  readonly span: Span;
  readonly message: string;
}

/** A change that mends a finding mechanically, for editors to offer. */
export interface Edit {
  readonly title: string;
  readonly span: Span;
  readonly text: string;
  /** Classes and tokens that the text names, which the file may have to import. */
  readonly uses?: readonly ComponentId[];
}

export interface FindingDetails {
  /** Replaces the catalogue's general advice. */
  readonly fix?: string;
  readonly related?: readonly Related[];
  readonly path?: FlowPath | undefined;
  readonly edit?: Edit;
  readonly severity?: "warning";
}

/** A mistake as a rule reports it, before it is located by line and merged with TypeScript's own. */
export interface Finding extends FindingDetails {
  readonly code: Code;
  readonly span: Span;
  readonly message: string;
  /** The class that carries the error if a host emits code despite it. */
  readonly owner: ComponentId | undefined;
}

export type Report = (code: Code, span: Span, message: string, details?: FindingDetails) => void;

export class Findings {
  readonly all: Finding[] = [];

  reporterFor(owner: ComponentId | undefined): Report {
    return (code, span, message, details) => {
      this.all.push({ code, span, message, owner, ...details });
    };
  }
}
