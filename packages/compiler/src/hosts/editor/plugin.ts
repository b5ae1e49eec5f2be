import type ts from "typescript";
import { announceCodeFixes, codeFixesAt } from "./code-fixes.js";
import { DIAGNOSTIC_CODE, diagnosticsOf } from "./diagnostics.js";
import { type Checked, EditedProject } from "./edited-project.js";
import { withProducers } from "./hover.js";
import { attempt, nodeAt, type Server } from "./server.js";

/** The tsserver plugin: `"plugins": [{ "name": "agboss/compiler/editor" }]` in a tsconfig. */
export function editorPlugin({ typescript }: { typescript: typeof ts }): ts.server.PluginModule {
  return {
    create({ project, languageService: service, serverHost: host }) {
      if (project.projectKind !== typescript.server.ProjectKind.Configured) return service;
      const server = { typescript, project, service, host };
      return attempt(server, "Starting", () => decorate(server)) ?? service;
    },
  };
}

function decorate(server: Server): ts.LanguageService {
  const { typescript, service } = server;
  const edited = new EditedProject(server);
  attempt(server, "Announcing quick fixes", () => announceCodeFixes(server));

  /** TypeScript answers once the generated types are fresh. Its answer stands if anything of ours fails. */
  function amended<Answer>(
    own: (checked?: Checked) => Answer,
    amend: (checked: Checked, answer: Answer) => Answer,
  ): Answer {
    const checked = attempt(server, "Compiling", () => edited.current());
    const answer = own(checked);
    return (checked && attempt(server, "Answering", () => amend(checked, answer))) ?? answer;
  }

  /** Completions must be quick, so they wait for the compiler only if a handler's types may have changed. */
  function prepareCompletions(fileName: string, position: number): void {
    const file = service.getProgram()?.getSourceFile(fileName);
    if (!file || edited.knowsDecoratorsIn(fileName, file.text)) return;
    if (!typescript.findAncestor(nodeAt(file, position), typescript.isDecorator)) edited.current();
  }

  return {
    ...service,
    getSemanticDiagnostics: (fileName) =>
      amended(
        // TypeScript would overflow its stack on a chain that is too long. Elsewhere, the generated types may be missing.
        (checked) => (checked?.analysis.isChecked === false ? [] : service.getSemanticDiagnostics(fileName)),
        (checked, own) => diagnosticsOf(server, checked, fileName, own),
      ),
    getQuickInfoAtPosition: (fileName, position, ...rest) =>
      amended(
        () => service.getQuickInfoAtPosition(fileName, position, ...rest),
        (checked, own) => own && withProducers(server, checked, fileName, position, own),
      ),
    getCodeFixesAtPosition: (file, start, end, codes, ...rest) =>
      amended(
        () => service.getCodeFixesAtPosition(file, start, end, codes, ...rest),
        (checked, own) =>
          codes.includes(DIAGNOSTIC_CODE) ? [...codeFixesAt(checked, { file, start, end }), ...own] : own,
      ),
    getCompletionsAtPosition(fileName, position, ...rest) {
      attempt(server, "Compiling", () => prepareCompletions(fileName, position));
      return service.getCompletionsAtPosition(fileName, position, ...rest);
    },
    dispose() {
      attempt(server, "Closing", () => edited.close());
      service.dispose();
    },
  };
}
