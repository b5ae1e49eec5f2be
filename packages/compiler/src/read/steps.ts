import { isDeepStrictEqual } from "node:util";
import type ts from "typescript";
import type { Findings } from "../diagnostics/finding.js";
import type { Table } from "../model/table.js";

/** A question and its answer, or a table's key and value. It outlives its checker, so it holds no symbol or type. */
interface Entry {
  readonly name: string;
  readonly key: unknown;
  value: unknown;
}

/** How a piece of reading dealt with everything but the text of its file and of what that imports. */
export class Trace {
  readonly asked = new Set<Entry>();
  readonly told = new Set<Entry>();
  /** The files that its names were looked up in, and so everything that those import. */
  readonly consulted = new Set<ts.SourceFile>();
  isRepeatable = true;
}

/** The result of work that several steps may use: each of them has to `include` its trace. */
export interface Traced<Result> {
  readonly trace: Trace;
  readonly result: Result;
}

interface Kept extends Traced<unknown> {
  readonly file: ts.SourceFile;
}

/** The steps of one reading: by the work's name, and then by what it was done on. */
export class KeptSteps {
  readonly steps = new Map<string, ReadonlyMap<object, Kept>>();
  readonly pieces = new Map<string, ReadonlyMap<object, Traced<unknown>>>();
}

type Comparison = (a: unknown, b: unknown) => boolean;

/**
 * Lets a reading skip the steps that would go as they did last time. That is so if the step's file and all that it
 * imports are unchanged, and every question that it asked gets the same answer. Its writes are then made again, in
 * their turn, so that the result is that of a fresh reading. A step that reports anything is always done again.
 *
 * So whatever passes from one step to another has to go through a `table` or a `question`.
 */
export class Steps {
  readonly kept = new KeptSteps();
  private readonly checks = new Map<string, (entry: Entry) => boolean>();
  private readonly tables = new Map<string, Map<unknown, unknown>>();
  private trace: Trace | undefined;

  constructor(
    private readonly findings: Findings,
    private readonly earlier = new KeptSteps(),
    private readonly isAffected: (file: ts.SourceFile) => boolean = () => true,
  ) {}

  /** Makes each call of `work` a step. Its result must be plain data or nodes, and is never changed. */
  step<Subject extends object, Result>(
    name: string,
    nodeOf: (subject: Subject) => ts.Node,
    work: (subject: Subject) => Result,
  ): (subject: Subject) => Result {
    const earlier = this.earlier.steps.get(name);
    const kept = new Map<object, Kept>();
    this.kept.steps.set(name, kept);
    return (subject) => {
      const last = earlier?.get(subject);
      if (last && !this.isAffected(last.file) && this.repeat(last.trace)) {
        kept.set(subject, last);
        return last.result as Result;
      }
      const reported = this.findings.all.length;
      const { result, trace } = this.traced(() => work(subject));
      if (trace.isRepeatable && this.findings.all.length === reported) {
        kept.set(subject, { file: nodeOf(subject).getSourceFile(), trace, result });
      }
      return result;
    };
  }

  /** Keeps what follows from a node's file and its imports alone: `work` asks no question, and reports nothing. */
  fact<Result>(name: string): (node: ts.Node, work: () => Result) => Result {
    const kept = new Map<object, Kept>();
    this.kept.steps.set(name, kept);
    for (const [node, last] of this.earlier.steps.get(name) ?? []) {
      if (!this.isAffected(last.file)) kept.set(node, last);
    }
    return (node, work) => {
      const known = kept.get(node) ?? { file: node.getSourceFile(), ...this.traced(work) };
      kept.set(node, known);
      return known.result as Result;
    };
  }

  /**
   * For work within a step, which is skipped even if its step is not. It reports nothing, and learns of the source
   * only by its subject's text and through what it says that it has `consulted`. So it outlasts a change to the other
   * imports of its file, as one path of a flow does when the class of another path is edited.
   */
  piece<Result>(name: string): (subject: object, work: () => Result) => Traced<Result> {
    const earlier = this.earlier.pieces.get(name);
    const kept = new Map<object, Traced<Result>>();
    this.kept.pieces.set(name, kept);
    this.tables.set(name, kept);
    return (subject, work) => {
      const last = earlier?.get(subject) as Traced<Result> | undefined;
      if (last && ![...last.trace.consulted].some(this.isAffected) && this.repeat(last.trace)) return last;
      const done = this.traced(work);
      if (done.trace.isRepeatable) {
        kept.set(subject, done);
        // Whatever includes this trace, and is skipped, keeps the piece for a later reading.
        done.trace.told.add({ name, key: subject, value: done });
      }
      return done;
    };
  }

  /** Notes that the piece under way depends on what a file means. */
  consult(file: ts.SourceFile): void {
    this.trace?.consulted.add(file);
  }

  /** `answer`, with each use noted in the step under way. It is asked again in the same order. */
  question<Key, Answer>(
    name: string,
    answer: (key: Key) => Answer,
    isSame: Comparison = isDeepStrictEqual,
  ): (key: Key) => Answer {
    this.checks.set(name, (entry) => {
      const value = answer(entry.key as Key);
      if (value !== entry.value && !isSame(value, entry.value)) return false;
      entry.value = value;
      return true;
    });
    return (key) => {
      const value = answer(key);
      this.trace?.asked.add({ name, key, value });
      return value;
    };
  }

  /** A map that steps share. A step that goes through all of it is never skipped. */
  table<Key, Value>(name: string, isSame?: Comparison): Table<Key, Value> {
    const entries = new Map<Key, Value>();
    const writers = new Map<Key, Trace>();
    const ask = this.question(name, (key: Key) => entries.get(key), isSame);
    this.tables.set(name, entries);
    return {
      get: (key) => (this.trace && writers.get(key) !== this.trace ? ask(key) : entries.get(key)),
      set: (key, value) => {
        entries.set(key, value);
        if (this.trace) writers.set(key, this.trace);
        this.trace?.told.add({ name, key, value });
      },
      all: () => {
        this.neverSkip();
        return entries;
      },
    };
  }

  /** For a step that depends on something which no question covers. */
  neverSkip(): void {
    if (this.trace) this.trace.isRepeatable = false;
  }

  traced<Result>(work: () => Result): Traced<Result> {
    const [outer, trace] = [this.trace, new Trace()];
    this.trace = trace;
    try {
      return { result: work(), trace };
    } finally {
      this.trace = outer;
    }
  }

  include({ asked, told, consulted, isRepeatable }: Trace): void {
    for (const file of consulted) this.trace?.consulted.add(file);
    for (const entry of asked) this.trace?.asked.add(entry);
    for (const entry of told) this.trace?.told.add(entry);
    if (!isRepeatable) this.neverSkip();
  }

  private repeat({ asked, told }: Trace): boolean {
    for (const entry of asked) if (!this.checks.get(entry.name)?.(entry)) return false;
    for (const { name, key, value } of told) this.tables.get(name)?.set(key, value);
    return true;
  }
}
