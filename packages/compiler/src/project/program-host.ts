import ts from "typescript";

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
  readFile: (path: string) => string | undefined,
): ts.CompilerHost {
  const host = ts.createCompilerHost(options);
  const { target, module, moduleResolution, moduleDetection, jsx } = options;
  const settings = [target, module, moduleResolution, moduleDetection, jsx].join();
  return {
    ...host,
    readFile,
    fileExists: (path) => host.fileExists(path) || (path.endsWith(".ts") && readFile(path) !== undefined),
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
