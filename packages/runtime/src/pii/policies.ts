import { type ComponentId, type Masking, needsModel } from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { AgbossError } from "../errors/agboss-error.js";
import type { Linked } from "../link/link.js";
import { type ModelSettings, modelSettings } from "../settings/components.js";
import { fieldOf, invalid } from "../settings/rules.js";
import { MaskedFields } from "./fields.js";
import type { Rules } from "./masker.js";
import type { Policy, Rule } from "./rule.js";

const MIN_KEY_LENGTH = 16;

/** An app's policies and masked fields, with their keys and models checked when it starts. */
export class Policies {
  readonly all: readonly ComponentId[];
  readonly fields: MaskedFields;
  readonly models = new Map<Policy, ModelSettings>();
  private readonly keys = new Map<Policy, string | undefined>();
  private readonly merged = new Map<string, Rules>();

  constructor(private readonly app: Pick<Assembly, "links" | "settings" | "container">) {
    const parts = app.links.parts();
    this.all = parts.flatMap(({ kind, id }) => (kind === "piiPolicy" ? [id] : []));
    for (const policy of this.all.map((id) => app.links.ofKind(id, "piiPolicy"))) {
      const { part, options } = policy;
      const own = part.hasKey && checkedKey(policy, options.pseudonymKey);
      this.keys.set(policy, own ?? (hasTokens(part.rules) ? this.sharedKey(part.className) : undefined));
      if (part.isDetector || !part.rules.some(({ kind }) => needsModel(kind))) continue;
      const choice = options.detectWithModel;
      const given = (typeof choice === "object" && choice ? choice : { model: choice }) as Linked["options"];
      const settings = modelSettings({ ...policy, options: given }, policy, {});
      this.models.set(policy, settings);
      app.settings.modelUses.push({ user: policy, model: settings.model });
    }
    const dtos = parts
      .filter((part) => part.kind === "dto")
      .filter(({ fields }) => fields.some(({ masking }) => masking));
    const keyed = dtos.find(({ fields }) => hasTokens(fields));
    this.fields = new MaskedFields(dtos, keyed && this.sharedKey(keyed.className));
  }

  /** For one kind, a rule for it outranks one for its group; among equals a block wins, and then the innermost. */
  rulesOf(ids: readonly ComponentId[]): Rules {
    const name = ids.join("\n");
    const made = this.merged.get(name);
    if (made) return made;
    const byKind = new Map<string, Rule & { readonly rank: number }>();
    const detectors: (Rule & { readonly policy: Policy })[] = [];
    for (const policy of ids.map((id) => this.app.links.ofKind(id, "piiPolicy"))) {
      for (const { kind, masking, isOfGroup } of policy.part.rules) {
        const rank = (isOfGroup ? 0 : 2) + (masking.action === "block" ? 1 : 0);
        const rule = { label: kind, masking, key: this.keys.get(policy), policy, rank };
        if (policy.part.isDetector) detectors.push(rule);
        else if (rank >= (byKind.get(kind)?.rank ?? 0)) byKind.set(kind, rule);
      }
    }
    const rules = { byKind, detectors };
    this.merged.set(name, rules);
    return rules;
  }

  /** The compiler has proved that there is one for the root that it saw, but an app may be made from a workflow. */
  private sharedKey(user: string): string {
    const { root } = this.app.links;
    const field = root.part.kind === "application" ? root.part.pseudonymKey : undefined;
    if (field === undefined) {
      throw new AgbossError(
        "pii.missing-key",
        `${user} replaces values with tokens, but ${root.part.className} has no key for them. Start the @Application that names a \`pseudonymKey\`.`,
      );
    }
    const secret = fieldOf(this.app.container.builtIns.application.environment, field);
    return checkedKey(root, (secret as { reveal?: () => string } | undefined)?.reveal?.());
  }
}

function hasTokens(masked: readonly { readonly masking?: Masking }[]): boolean {
  return masked.some(({ masking }) => masking?.action === "token");
}

function checkedKey(owner: Linked, key: unknown): string {
  if (typeof key === "string" && key.length >= MIN_KEY_LENGTH) return key;
  throw invalid(owner, "pseudonymKey", `a secret of ${MIN_KEY_LENGTH} characters or more`);
}
