import type { Assembly } from "../app/assembly.js";
import { invalid } from "../app/call-options.js";
import type { Knowledge, KnowledgeIndexOptions } from "../app/knowledge.js";
import type { IndexReport, RagConnector } from "../authoring/knowledge.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import { allWorkflows, componentsOf } from "../link/members.js";
import type { Runner } from "../runs/runner.js";

interface Base {
  readonly name: string;
  readonly description: string;
  readonly connector: RagConnector;
}

export function knowledgeOf(app: Assembly, runner: Runner): Knowledge {
  return {
    list: () =>
      basesIn(app).map(({ name, description, connector }) => ({
        name,
        description,
        hasIndex: !!connector.index,
      })),

    async index(options = {}) {
      checkOptionKeys("knowledge.index", options, ["name", "onProgress"]);
      const { name, onProgress } = options;
      if (onProgress !== undefined && typeof onProgress !== "function") {
        throw invalid("`onProgress` of knowledge.index", "a function");
      }
      const reports = [];
      for (const base of chosen(basesIn(app), name)) {
        // A closing app refuses this, but does not wait for it: a connector's own hooks stop its indexing.
        await runner.admit(() => undefined);
        reports.push({ name: base.name, ...(await indexOne(base, onProgress)) });
      }
      return reports;
    },
  };
}

function basesIn({ links, container }: Assembly): Base[] {
  const components = new Set(allWorkflows(links).flatMap((workflow) => componentsOf(workflow, links)));
  return [...components]
    .flatMap((linked): Base[] => {
      if (linked.part.kind !== "rag") return [];
      const { name, description } = linked.part;
      return [{ name, description, connector: container.instanceOf(linked) as RagConnector }];
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function chosen(bases: readonly Base[], name: string | undefined): Base[] {
  if (name === undefined) return bases.filter(({ connector }) => connector.index);
  const base = bases.find((one) => one.name === name);
  if (!base) {
    const names = bases.map((one) => one.name).join(", ") || "none";
    const message = `No agent uses a knowledge base named ${JSON.stringify(name)}. Those in use: ${names}.`;
    throw new AgbossError("rag.unknown", message);
  }
  if (base.connector.index) return [base];
  throw new AgbossError("rag.no-index", `The knowledge base "${name}" has no \`index\` method.`);
}

async function indexOne(
  { name, connector }: Base,
  onProgress: KnowledgeIndexOptions["onProgress"],
): Promise<IndexReport> {
  try {
    const report = await connector.index?.({
      onProgress: ({ done, total }) => onProgress?.({ name, done, total }),
    });
    const { documents, chunks, skipped } = report ?? {};
    if (report && Number.isInteger(documents) && Number.isInteger(chunks) && Array.isArray(skipped)) {
      return report;
    }
    throw new Error("its `index` has to return the numbers `documents` and `chunks`, and the list `skipped`");
  } catch (cause) {
    if (cause instanceof AgbossError) throw cause;
    const message = `The knowledge base "${name}" could not be indexed: ${messageOf(cause)}`;
    throw new AgbossError("rag.index-failed", message, { cause });
  }
}
