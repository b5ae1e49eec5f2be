// What the other packages use of the compiler. Importing this loads TypeScript; `light.ts` does not.
export { build, buildProject, type BuildResult, check, type CheckResult } from "./hosts/build.js";
export { Project } from "./project/project.js";
export { lintFile } from "./hosts/lint/lint-file.js";
export { agbossNameOf } from "./hosts/lint/re-exports.js";
export { watch } from "./hosts/watch.js";
