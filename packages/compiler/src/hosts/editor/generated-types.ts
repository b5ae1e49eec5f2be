import type ts from "typescript";
import type { Server } from "./server.js";

/** `.agboss/types.d.ts` as the editor's program sees it, whatever is on disk and whatever the tsconfig includes. */
export class GeneratedTypes {
  private isShown = false;

  constructor(
    private readonly server: Server,
    readonly path: string,
  ) {
    const { project } = server;
    // A root that is added to the project itself would be dropped whenever the tsconfig is read again.
    const listed = project.getScriptFileNames.bind(project);
    project.getScriptFileNames = () => {
      const names = listed();
      const isMissing = this.isShown && !names.includes(path) && project.projectService.getScriptInfo(path);
      return isMissing ? [...names, path] : names;
    };
  }

  show(text: string): void {
    const { typescript, project, service } = this.server;
    const script = project.projectService.getOrCreateScriptInfoForNormalizedPath(
      typescript.server.toNormalizedPath(this.path),
      false,
      undefined,
      typescript.ScriptKind.TS,
      false,
      { fileExists: () => true },
    );
    // While the user has the file open, its text is the editor's to change.
    if (!script || script.isScriptOpen()) return;
    this.isShown = true;
    const shown = textIn(script);
    if (shown === text && service.getProgram()?.getSourceFile(this.path)) return;
    script.attachToProject(project);
    // The server parses again only what an edit covers.
    const [before, after] = sharedEnds(shown, text);
    script.editContent(before, shown.length - after, text.slice(before, text.length - after));
    project.updateGraph();
  }
}

/** How many characters two texts share at the start, and how many more at the end. */
function sharedEnds(a: string, b: string): [number, number] {
  const most = Math.min(a.length, b.length);
  const before = longest(most, (from, to) => a.slice(from, to) === b.slice(from, to));
  const after = longest(
    most - before,
    (from, to) => a.slice(a.length - to, a.length - from) === b.slice(b.length - to, b.length - from),
  );
  return [before, after];
}

/** How far a match goes, found by halving. */
function longest(most: number, matches: (from: number, to: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (matches(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function textIn(script: ts.server.ScriptInfo): string {
  const snapshot = script.getSnapshot();
  return snapshot.getText(0, snapshot.getLength());
}
