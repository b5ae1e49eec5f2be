import { posix } from "node:path";
import ts from "typescript";
import { readConfig } from "./config.js";
import { locateProject } from "./locate.js";
import type { Snapshot } from "./snapshot.js";

interface Parsed {
  readonly signature: string;
  readonly file: ts.SourceFile;
}

/** Parsed files by path. A file is reused while its text, and the options that its parse depends on, are the same. */
export type ParseCache = Map<string, Parsed>;

/** Parsing the standard library takes most of a small build, so every project in a process shares that work. */
const sharedCache: ParseCache = new Map();

export function createHost(
  options: ts.CompilerOptions,
  cache: ParseCache,
  snapshot: Snapshot,
  overlay: ReadonlyMap<string, string>,
): ts.CompilerHost {
  const readFile = (path: string): string | undefined => overlay.get(path) ?? snapshot.readFile(path);
  const { target, module, moduleResolution, moduleDetection, jsx } = options;
  const settings = [target, module, moduleResolution, moduleDetection, jsx].join();
  const folders = foldersOf(overlay.keys());
  return {
    ...ts.createCompilerHost(options),
    readFile,
    fileExists: (path) => overlay.has(path) || snapshot.fileExists(path),
    // An unsaved file may be in a folder that does not exist yet, where TypeScript would not look for it.
    directoryExists: (folder) => folders.has(folder) || snapshot.directoryExists(folder),
    // A referenced project's output is where our build puts it.
    getParsedCommandLine(path) {
      if (!snapshot.fileExists(path)) return undefined;
      const { options: theirs, fileNames, references } = readConfig(locateProject(path), snapshot);
      return { options: theirs, fileNames: [...fileNames], projectReferences: references, errors: [] };
    },
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    getSourceFile(path, parseOptions) {
      const text = readFile(path);
      if (text === undefined) return undefined;
      const files = path.includes("/node_modules/") ? sharedCache : cache;
      const signature = `${settings},${typeof parseOptions === "object" ? String(parseOptions.impliedNodeFormat) : ""}`;
      const known = files.get(path);
      if (known?.signature === signature && known.file.text === text) return known.file;
      const file = ts.createSourceFile(path, text, parseOptions);
      files.set(path, { signature, file });
      return file;
    },
  };
}

/** Every folder that one of the files lies in, at any depth. */
function foldersOf(files: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const file of files) {
    for (let at = posix.dirname(file); !folders.has(at); at = posix.dirname(at)) folders.add(at);
  }
  return folders;
}
