export type { Diagnostic, FlowPath, RelatedPlace, SourceRange } from "../diagnostics/diagnostic.js";
export { build, type BuildOptions, type BuildResult, check, type CheckResult } from "../hosts/build.js";
