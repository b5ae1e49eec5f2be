import { type AgentPart, ITEM_VARIABLE, type Part, placeholdersIn, type ProfilePart } from "@agboss/core";
import { Findings, type Report } from "../../diagnostics/finding.js";
import { closest, listed } from "../../diagnostics/wording.js";
import { hashOf } from "../../emit/hash.js";
import type { ComponentOf } from "../../model/component.js";
import { closure } from "../../model/digraph.js";
import { Expect } from "../../model/expect.js";
import type { ProfileModel } from "../../model/program.js";
import { referencesOf, workflowsIn } from "../../model/references.js";
import type { Value } from "../../model/value.js";
import { decoratedClass } from "../decorated-class.js";
import { normalisePrompt, PromptReader } from "../prompts.js";
import type { Source } from "../source.js";
import { DEFAULTS, overridesIn, SECTIONS, settingsIn, valueAt } from "./settings.js";
import { readYaml } from "./yaml.js";

/** Reads one profile's file for one workflow. */
export class ProfileReader {
  readonly report: Report;
  readonly models: ProfileModel[] = [];
  private readonly expect: Expect;
  /** What the workflow runs itself: a nested workflow has profiles of its own. */
  private readonly members: readonly Part[];

  constructor(
    private readonly source: Source,
    private readonly workflow: ComponentOf<"workflow">,
    private readonly file: string,
  ) {
    const { components, findings } = source;
    this.report = findings.reporterFor(workflow.part.id);
    this.expect = new Expect(this.report);
    const inherited = components
      .own("application")
      .filter((application) =>
        workflowsIn(application, components).some(({ part }) => part.id === workflow.part.id),
      )
      .flatMap(({ part }) => part.compaction ?? []);
    const ids = closure([...referencesOf(workflow.part), ...inherited], (id) => {
      const part = components.get(id)?.part;
      return part && part.kind !== "workflow" ? referencesOf(part) : [];
    });
    this.members = [...ids]
      .flatMap((id) => components.get(id)?.part ?? [])
      .filter((part) => part.kind !== "compaction" || part.strategy !== "none");
  }

  read(name: string): ProfilePart | undefined {
    const { expect, file, report } = this;
    const start = { file, start: 0, end: 0 };
    const content = this.source.readPrompt(file);
    if (content.kind !== "text") {
      const reason = content.kind === "missing" ? "it is a link to nothing" : content.reason;
      report("profile.invalid-yaml", start, `This profile cannot be read: ${reason}.`, {
        fix: "Save it as UTF-8 text.",
      });
      return undefined;
    }
    const document = readYaml(file, content.text, report);
    if (!document) return undefined;
    const known = ["profile", "version", "defaults", ...Object.keys(SECTIONS), "prompts"];
    const options = overridesIn(document, "This profile", known, expect, start);
    // `version: 1.10` is a number to YAML, and would lose its zero.
    const written = (value: Value | undefined, what: string): string | undefined =>
      value?.kind === "literal" && typeof value.value === "number"
        ? content.text.slice(value.span.start, value.span.end)
        : value && expect.text(value, what);

    const named = options.get("profile");
    const claimed = written(named, "`profile`") ?? name;
    if (named && claimed.normalize("NFC") !== name.normalize("NFC")) {
      report("profile.invalid-name", named.span, `This is "${claimed}", but its file is named "${name}".`);
    }
    const given = options.require("version");
    const version = written(given, "`version`");
    if (given && version?.trim() === "") expect.wrong(given, "`version`", "a string that is not empty");

    const settings = Object.entries(SECTIONS).flatMap(([section, { kind, keys }]) =>
      this.entries(options.get(section), section, kind).map(([part, value, path]) => {
        this.noteModel(value, false);
        const own = settingsIn(value, path, keys, this.optionsOf(part), expect);
        return [part.id, own] as const;
      }),
    );
    const prompts = this.entries(options.get("prompts"), "prompts", "agent").map(([part, value, path]) => {
      const prompt = this.prompt(part as AgentPart, value, path);
      return [part.id, { prompt, promptHash: hashOf(prompt) }] as const;
    });
    return {
      name: name.normalize("NFC"),
      version: version ?? "",
      defaults: this.defaults(options.get("defaults")),
      settings: sorted(settings),
      prompts: sorted(prompts),
    };
  }

  private defaults(value: Value | undefined): ProfilePart["defaults"] {
    if (!value) return {};
    const sections = overridesIn(value, "`defaults`", Object.keys(DEFAULTS), this.expect);
    for (const key of ["router", "guardrail"]) this.noteModel(sections.get(key), true);
    const base = valueAt(this.optionsOf(this.workflow.part), "defaults");
    return sorted(
      Object.entries(DEFAULTS).flatMap(([key, known]) => {
        const section = sections.get(key);
        return section
          ? [[key, settingsIn(section, `defaults.${key}`, known, valueAt(base, key), this.expect)] as const]
          : [];
      }),
    );
  }

  private noteModel(settings: Value | undefined, decides: boolean): void {
    const value = valueAt(settings, "model");
    if (value?.kind === "literal" && typeof value.value === "string" && value.value.trim() !== "") {
      this.models.push({ model: value.value, span: value.span, decides });
    }
  }

  /** The entries of a section whose keys name components. */
  private entries(value: Value | undefined, section: string, kind: Part["kind"]): [Part, Value, string][] {
    if (!value || (value.kind === "literal" && value.value === null)) return [];
    if (value.kind !== "object") {
      this.expect.wrong(value, `\`${section}\``, "a mapping by name");
      return [];
    }
    const { id, name: workflow } = this.workflow.part;
    const candidates = this.members.flatMap((part) => ("name" in part && part.kind === kind ? [part] : []));
    const names = candidates.map(({ name }) => name).sort();
    // A flow with errors may have lost some of its nodes.
    const isWhole = !this.source.findings.all.some(
      ({ owner, span, severity }) => owner === id && !severity && /\.[cm]?tsx?$/.test(span.file),
    );
    return [...value.properties].flatMap(([name, entry]) => {
      const parts = candidates.filter((part) => part.name === name);
      if (parts.length === 0 && isWhole) {
        const meant = closest(name, names);
        const others = names.length > 0 ? `Name ${listed(names, "or")}.` : `Remove \`${section}\`.`;
        this.report("profile.unknown-component", entry.key, `${workflow} has no ${kind} "${name}".`, {
          fix: meant ? `Did you mean \`${meant}\`?` : others,
        });
      }
      return parts.map((part): [Part, Value, string] => [part, entry.value, `${section}.${name}`]);
    });
  }

  private prompt(agent: AgentPart, value: Value, path: string): string {
    const { expect, report, source } = this;
    const given = valueAt(this.optionsOf(agent), "promptVariables");
    // Of an agent from another package, only the variables that its own prompt uses are known.
    const variables = [
      ...(given?.kind === "object" ? given.properties.keys() : []),
      ...placeholdersIn(agent.prompt).map(({ name }) => name),
      ...(agent.readsItem ? [ITEM_VARIABLE] : []),
    ];
    const reader = new PromptReader(
      { expect, report, context: source, className: agent.className },
      variables,
    );
    let text: string | undefined;
    if (value.kind === "object") {
      const file = expect
        .options(value, value.span, { subject: `\`${path}\``, known: ["file"] })
        .require("file");
      text = file && reader.file(file, "`file`");
    } else if (value.kind === "literal" && typeof value.value === "string") {
      text = reader.inline(value);
    } else {
      expect.wrong(value, `\`${path}\``, "text or { file }");
    }
    const prompt = normalisePrompt(text ?? "");
    if (text !== undefined && prompt === "") {
      report("prompt.empty", value.span, `This leaves ${agent.className} without instructions.`, {
        fix: "Write the prompt, or remove the entry to keep the agent's own.",
      });
    }
    return prompt;
  }

  /** The options in a component's decorator, whose mistakes have been reported already. */
  private optionsOf({ id }: Part): Value | undefined {
    const declaration = this.source.symbols.declarationOf(id);
    return declaration && decoratedClass({ ...this.source, findings: new Findings() }, declaration)?.options;
  }
}

/** The order of writing is no part of a profile's hash. */
function sorted<Item>(entries: readonly (readonly [string, Item])[]): Record<string, Item> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
