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
    script.editContent(0, shown.length, text);
    project.updateGraph();
  }
}

function textIn(script: ts.server.ScriptInfo): string {
  const snapshot = script.getSnapshot();
  return snapshot.getText(0, snapshot.getLength());
}
