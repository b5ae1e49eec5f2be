// The parts of the compiler that do not load TypeScript, for commands that should start at once.
export { CATALOGUE, entryOf } from "./diagnostics/catalogue/index.js";
export type { Diagnostic, SourceRange } from "./diagnostics/diagnostic.js";
export { closest, counted, kebabCase, listed } from "./diagnostics/wording.js";
export { type BuildRecord, type BuiltModule, currentRecord } from "./project/build-record.js";
export { MANIFEST_FILE } from "./project/layout.js";
export { locateProject } from "./project/locate.js";
