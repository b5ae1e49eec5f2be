import { counted, listed } from "@agboss/compiler/light";
import type { IndexReport } from "@agboss/runtime";
import { UsageError } from "../failure.js";
import { inSession, type Session, type SessionOptions } from "../session/session.js";
import { stderr, stdout } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";
import { Progress } from "../terminal/progress.js";

export interface RagIndexOptions extends SessionOptions {
  readonly rag?: string;
}

type NamedReport = IndexReport & { readonly name: string };

export function indexBases(options: RagIndexOptions): Promise<never> {
  const { rag: wanted, json } = options;
  return inSession(options, async (session) => {
    const reports: NamedReport[] = [];
    const names = new Set<string>();
    // Without an application each workflow is an app, and several may use one knowledge base.
    for (const root of session.roots) {
      const { knowledge } = await session.open(root);
      for (const { name, hasIndex } of knowledge.list().filter((base) => !names.has(base.name))) {
        names.add(name);
        if (wanted === undefined ? !hasIndex : name !== wanted && name !== `${wanted}-rag`) continue;
        for (const report of await indexOne(session, name)) {
          reports.push(report);
          if (!json) printReport(report);
        }
      }
    }
    if (wanted !== undefined && reports.length === 0) {
      throw new UsageError(`No agent uses a knowledge base named ${JSON.stringify(wanted)}.`, {
        code: "rag.unknown",
        fix: names.size > 0 ? `Use ${listed([...names], "or")}.` : "List a @Rag class in an agent's `rag`.",
      });
    }
    session.report.result(reports, () => {
      if (reports.length === 0) stderr.line("No agent uses a knowledge base that has an `index` method.");
    });
  });
}

async function indexOne({ app, supervisor }: Session, name: string): Promise<NamedReport[]> {
  const progress = new Progress(`Indexing ${name}`);
  try {
    return await supervisor.unlessInterrupted(() => app.knowledge.index({ name, onProgress: progress.show }));
  } finally {
    progress.end();
  }
}

function printReport({ name, documents, chunks, updated, removed, skipped, costUsd }: NamedReport): void {
  const facts = [
    `${counted(documents, "document")} in ${counted(chunks, "chunk")}`,
    updated !== undefined && `${updated} updated`,
    removed !== undefined && `${removed} removed`,
    skipped.length > 0 && `${skipped.length} skipped`,
    costUsd !== undefined && `$${costUsd}`,
  ];
  stdout.line(printable(`${name}: ${facts.filter(Boolean).join(", ")}`));
  for (const { source, reason } of skipped) stdout.line(printable(`  skipped ${source}: ${reason}`));
}
