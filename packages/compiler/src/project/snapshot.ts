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

/** Everything that one compilation asked of the disk, so that a host can tell whether the answers still hold. */
export class Snapshot {
  /** The folders in which a new file would join the project, and whether their subfolders count. */
  readonly folders = new Map<string, boolean>();
  private readonly answers = new Map<string, { path: string; holds: () => boolean }>();
  private readonly entries = new Map<string, ReadonlySet<string> | undefined>();

  readonly readFile = (path: string): string | undefined => this.ask("text", path, readText);
  readonly readPrompt = (path: string): PromptFile => this.ask("prompt", path, readPrompt);
  readonly listFolder = (path: string): string[] | undefined => {
    if (!this.folders.has(path)) this.folders.set(path, false);
    return this.ask("names", path, namesIn);
  };
  readonly fileExists = (path: string): boolean => this.exists("file", path, (one) => ts.sys.fileExists(one));
  readonly directoryExists = (path: string): boolean =>
    this.exists("folder", path, (one) => ts.sys.directoryExists(one));

  /** The files that were read or tried, and the folders that were listed, but for what is installed. */
  get files(): string[] {
    const read = [...this.answers].filter(([key]) => /^(text|prompt|names) /.test(key));
    return [...new Set(read.map(([, { path }]) => path))].filter((path) => !path.includes("/node_modules/"));
  }

  isCurrent(): boolean {
    return [...this.answers.values()].every(({ holds }) => holds());
  }

  holdsFor(file: string): boolean {
    return ["text", "prompt", "names"].every(
      (question) => this.answers.get(`${question} ${file}`)?.holds() ?? true,
    );
  }

  ask<Answer>(
    question: string,
    path: string,
    answer: (path: string) => Answer,
    given = answer(path),
  ): Answer {
    const key = `${question} ${path}`;
    if (!this.answers.has(key)) {
      this.answers.set(key, { path, holds: () => isDeepStrictEqual(answer(path), given) });
    }
    return given;
  }

  /** For a folder that the build itself writes to, which must not count as a change. */
  forget(folder: string): void {
    for (const [key, { path }] of this.answers) {
      if (`${path}/`.startsWith(`${folder}/`)) this.answers.delete(key);
    }
  }

  /** TypeScript tries about a thousand paths in `node_modules` in vain, which a few folders' names rule out. */
  private exists(question: string, path: string, answer: (path: string) => boolean): boolean {
    const [, folder, name = ""] = /^(.*\/node_modules(?:\/@types)?)\/([^/]+)$/.exec(path) ?? [];
    if (folder === undefined) return this.ask(question, path, answer);
    if (!this.entries.has(folder)) this.entries.set(folder, readEntries(folder));
    return this.ask(
      question,
      path,
      answer,
      this.entries.get(folder)?.has(folded(name)) !== false && answer(path),
    );
  }
}
