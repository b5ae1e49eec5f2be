import type ts from "typescript";

/**
 * The editor's side. Its TypeScript may be another version than the compiler's, with other numbers for kinds and
 * flags, so only text and offsets pass between the two.
 */
export interface Server {
  readonly typescript: typeof ts;
  readonly project: ts.server.Project;
  readonly service: ts.LanguageService;
  readonly host: ts.server.ServerHost;
}

export function log({ project }: Server, message: string): void {
  project.projectService.logger.info(`agboss: ${message}`);
}

/** Logs a fault instead of throwing it. A cancelled request is no fault, and has to reach the server. */
export function attempt<Result>(server: Server, what: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    const { OperationCanceledException } = server.typescript;
    if (error instanceof OperationCanceledException) throw error as Error;
    log(server, `${what} failed: ${(error instanceof Error ? error.stack : undefined) ?? String(error)}`);
    return undefined;
  }
}

/** The innermost of the editor's nodes at an offset. */
export function nodeAt(parent: ts.Node, position: number): ts.Node {
  const child = parent.forEachChild((node) =>
    node.getStart() <= position && position < node.end ? node : undefined,
  );
  return child ? nodeAt(child, position) : parent;
}
