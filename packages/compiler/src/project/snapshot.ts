import { readdirSync, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import ts from "typescript";
import { namesIn } from "./folder.js";
import { type PromptFile, readPromptFile } from "./prompt-file.js";

/** Some file systems keep times so coarsely that a file younger than this can change and keep its stamp. */
const SETTLED_MS = 2000;

/** Reads a file again only if its stamp has changed. */
function cached<Content>(load: (path: string) => Content, ifMissing: Content): (path: string) => Content {
  const known = new Map<string, { stamp: string; content: Content }>();
  return (path) => {
    let stats;
    try {
      stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return ifMissing;
    } catch {
      // `load` says why.
    }
    const stamp = [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
    const entry = known.get(path);
    if (entry?.stamp === stamp) return entry.content;
    const isSettled = stats && Date.now() - stats.ctimeMs > SETTLED_MS;
    const content = load(path);
    if (isSettled) known.set(path, { stamp, content });
    else known.delete(path);
    return content;
  };
}

const readText = cached((path) => ts.sys.readFile(path), undefined);
const readPrompt = cached(readPromptFile, { kind: "missing" });
const folded = (name: string): string => name.normalize("NFC").toLowerCase();
/** The names in a folder, as any file system might match them. Nothing, if they cannot be known. */
const readEntries = cached<ReadonlySet<string> | undefined>((folder) => {
  try {
    return new Set(readdirSync(folder).map(folded));
  } catch {
    return undefined;
  }
}, new Set<string>());

/** An entry of a `node_modules` folder, by path. The same ones are asked about after every edit. */
const installed = new Map<string, { folder: string; name: string } | null>();

function installedAt(path: string): { folder: string; name: string } | null {
  let entry = installed.get(path);
  if (entry === undefined) {
    const [, folder, name = ""] = /^(.*\/node_modules(?:\/@types)?)\/([^/]+)$/.exec(path) ?? [];
    entry = folder === undefined ? null : { folder, name: folded(name) };
    installed.set(path, entry);
  }
  return entry;
}

const isFile = (path: string): boolean => ts.sys.fileExists(path);
const isFolder = (path: string): boolean => ts.sys.directoryExists(path);

interface Answered {
  readonly answer: (path: string) => unknown;
  readonly given: unknown;
}

function holds([path, { answer, given }]: readonly [string, Answered]): boolean {
  return isDeepStrictEqual(answer(path), given);
}

/** The questions that read what is at a path. */
const READS = ["text", "prompt", "names"];

/** Everything that one compilation asked of the disk, so that a host can tell whether the answers still hold. */
export class Snapshot {
  /** The folders in which a new file would join the project, and whether their subfolders count. */
  readonly folders = new Map<string, boolean>();
  /** By question, and then by path. */
  private readonly answers = new Map<string, Map<string, Answered>>();
  private readonly entries = new Map<string, ReadonlySet<string> | undefined>();

  readonly readFile = (path: string): string | undefined => this.ask("text", path, readText);
  readonly readPrompt = (path: string): PromptFile => this.ask("prompt", path, readPrompt);
  readonly listFolder = (path: string): string[] | undefined => {
    if (!this.folders.has(path)) this.folders.set(path, false);
    return this.ask("names", path, namesIn);
  };
  readonly fileExists = (path: string): boolean => this.exists("file", path, isFile);
  readonly directoryExists = (path: string): boolean => this.exists("folder", path, isFolder);

  /** The files that were read or tried, and the folders that were listed, but for what is installed. */
  get files(): string[] {
    const read = READS.flatMap((question) => [...(this.answers.get(question)?.keys() ?? [])]);
    return [...new Set(read)].filter((path) => !path.includes("/node_modules/"));
  }

  isCurrent(): boolean {
    return [...this.answers.values()].every((byPath) => [...byPath].every(holds));
  }

  holdsFor(file: string): boolean {
    return READS.every((question) => {
      const answered = this.answers.get(question)?.get(file);
      return !answered || holds([file, answered]);
    });
  }

  ask<Answer>(
    question: string,
    path: string,
    answer: (path: string) => Answer,
    given = answer(path),
  ): Answer {
    let byPath = this.answers.get(question);
    if (!byPath) this.answers.set(question, (byPath = new Map<string, Answered>()));
    if (!byPath.has(path)) byPath.set(path, { answer, given });
    return given;
  }

  /** For a folder that the build itself writes to, which must not count as a change. */
  forget(folder: string): void {
    const inside = `${folder}/`;
    for (const byPath of this.answers.values()) {
      for (const path of byPath.keys()) if (path === folder || path.startsWith(inside)) byPath.delete(path);
    }
  }

  /** TypeScript tries about a thousand paths in `node_modules` in vain, which a few folders' names rule out. */
  private exists(question: string, path: string, answer: (path: string) => boolean): boolean {
    const entry = installedAt(path);
    if (!entry) return this.ask(question, path, answer);
    const { folder, name } = entry;
    if (!this.entries.has(folder)) this.entries.set(folder, readEntries(folder));
    return this.ask(question, path, answer, this.entries.get(folder)?.has(name) !== false && answer(path));
  }
}
