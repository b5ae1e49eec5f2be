/** A range of a source or prompt file. `file` is absolute, with forward slashes; offsets leave out a BOM. */
export interface Span {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}
