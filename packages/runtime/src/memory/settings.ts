import {
  ALL_TURNS,
  compactionOf,
  type ComponentId,
  membersOf,
  type MemoryReader,
  readsMemory,
} from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import type { Container } from "../container/container.js";
import type { Linked, LinkedOf, Links } from "../link/link.js";
import { allWorkflows, listedWorkflows } from "../link/members.js";
import { profiled } from "../profiles/profiles.js";
import { callsModel, defaultsOf, type ModelSettings, modelSettings } from "../settings/components.js";
import { checked, type Rule, whole } from "../settings/rules.js";
import type { BaseMemoryStrategy } from "./strategy.js";

const DEFAULT_TURNS = 5;

const TURNS: Rule<number | typeof ALL_TURNS> = [
  "a whole number, 0 or more, or TurnLimit.ALL",
  (value): value is number => value === ALL_TURNS || whole(0)[1](value),
];

export interface CompactionSettings {
  readonly component: LinkedOf<"compaction">;
  readonly name: string;
  readonly model: ModelSettings;
  readonly turnsBetween: number;
  /** How many summaries it keeps. */
  readonly keeps: number;
}

/** What one node reads of its thread. */
export interface Reading {
  readonly part: MemoryReader;
  /** How many of the latest turns it sees, summarised or not. */
  readonly window: number;
  readonly compaction: CompactionSettings | undefined;
}

export interface Upkeep {
  readonly compaction: CompactionSettings;
  readonly window: number;
}

/** What the nodes of one run may read, those of nested workflows included. */
export interface Needs {
  readonly window: number;
  /** Each as its outermost reader's workflow has it, with the smallest window among its readers. */
  readonly compactions: ReadonlyMap<ComponentId, Upkeep>;
  /** Whether a run can have anything to add to its turn. */
  readonly writes: boolean;
}

/** A node that reads memory, in its workflow. */
interface Site {
  readonly reader: Linked<MemoryReader>;
  readonly workflow: LinkedOf<"workflow">;
}

const NO_NEEDS: Needs = { window: 0, compactions: new Map(), writes: false };

/** The memory options of every node, resolved and checked once, when the app starts. */
export class MemorySettings {
  /** A compaction is here for each of its readers, since a profile is one workflow's. */
  readonly compactions: CompactionSettings[] = [];
  private readonly readings = new Map<ComponentId, Map<ComponentId, Reading>>();
  /** By workflow name, as runs record them. */
  private readonly needs = new Map<string, Needs>();

  constructor(
    private readonly links: Links,
    private readonly container: Container,
  ) {
    for (const workflow of allWorkflows(links)) {
      const readings = sitesOf(workflow, links).map((site) => this.read(site));
      this.readings.set(workflow.part.id, new Map(readings.map((one) => [one.part.id, one])));
    }
    for (const workflow of listedWorkflows(links)) {
      const readings = sitesWithin(workflow, links).flatMap(
        (site) => this.readingOf(site.workflow.part.id, site.reader.part.id) ?? [],
      );
      this.needs.set(workflow.part.name, needsOf(readings));
    }
  }

  readingOf(workflow: ComponentId, component: ComponentId): Reading | undefined {
    return this.readings.get(workflow)?.get(component);
  }

  needsOf(workflowName: string): Needs {
    return this.needs.get(workflowName) ?? NO_NEEDS;
  }

  private read(site: Site): Reading {
    const { reader, workflow } = site;
    const { root } = this.links;
    const { part, options } = reader;
    const strategy = options.memoryStrategy as AnyClass<BaseMemoryStrategy> | undefined;
    const layers: readonly [Linked | undefined, unknown][] = [
      [reader, options.uncompactedTurns],
      [this.links.of(strategy), strategy && this.container.get(strategy).uncompactedTurns],
      [workflow, workflow.options.uncompactedTurns ?? defaultsOf(workflow).history?.limit],
      [root, root.part.kind === "application" ? root.options.uncompactedTurns : undefined],
    ];
    const turns = layers
      .map(([owner, value]) => owner && checked(owner, "uncompactedTurns", value, TURNS))
      .find((value) => value !== undefined);
    const compaction = compactionAt(site, this.links);
    return {
      part,
      window: turns === ALL_TURNS ? Infinity : (turns ?? DEFAULT_TURNS),
      compaction: compaction && this.readCompaction(profiled(compaction, workflow)),
    };
  }

  private readCompaction(component: LinkedOf<"compaction">): CompactionSettings {
    const { name, strategy } = component.part;
    const count = (key: string): number | undefined =>
      checked(component, key, component.options[key], whole(1));
    // It may serve several workflows, so no workflow's defaults apply. Only a profile gives it `maxTokens`.
    const options = { maxTokens: count("summaryMaxTokens") ?? 2048, ...component.options };
    const settings = {
      component,
      name,
      model: modelSettings({ ...component, options }, component, {}),
      turnsBetween: count("turnsBetweenCompactions") ?? 5,
      keeps: strategy === "summaryQueue" ? (count("summaryQueueLength") ?? 5) : 1,
    };
    this.compactions.push(settings);
    return settings;
  }
}

/** The compactions that a run of this workflow keeps up, by name. */
export function compactionsWithin(workflow: LinkedOf<"workflow">, links: Links): LinkedOf<"compaction">[] {
  const found = new Set(sitesWithin(workflow, links).flatMap((site) => compactionAt(site, links) ?? []));
  return [...found].sort((a, b) => (a.part.name < b.part.name ? -1 : 1));
}

function compactionAt({ reader, workflow }: Site, links: Links): LinkedOf<"compaction"> | undefined {
  const id = compactionOf(reader.part, workflow.part, links.root.part);
  const compaction = id === undefined ? undefined : links.ofKind(id, "compaction");
  return compaction?.part.strategy === "none" ? undefined : compaction;
}

function sitesOf(workflow: LinkedOf<"workflow">, links: Links): Site[] {
  return membersOf(workflow.part)
    .map((id) => links.get(id))
    .filter((one): one is Linked<MemoryReader> => readsMemory(one.part) && callsModel(one, workflow))
    .map((reader) => ({ reader, workflow }));
}

function sitesWithin(outermost: LinkedOf<"workflow">, links: Links): Site[] {
  return allWorkflows(links, [outermost]).flatMap((workflow) => sitesOf(workflow, links));
}

function needsOf(readings: readonly Reading[]): Needs {
  const compactions = new Map<ComponentId, Upkeep>();
  for (const { compaction, window } of readings) {
    if (!compaction) continue;
    const { id } = compaction.component.part;
    const first = compactions.get(id) ?? { compaction, window };
    compactions.set(id, { ...first, window: Math.min(window, first.window) });
  }
  return {
    window: Math.max(0, ...readings.map(({ window }) => window)),
    compactions,
    writes:
      compactions.size > 0 ||
      readings.some(({ part }) => part.kind === "agent" && (part.rememberToolCalls ?? part.memoryStrategy)),
  };
}
