import {
  builtInId,
  type ComponentId,
  type DtoPart,
  fieldsSchemaOf,
  inputFromText,
  type JsonSchema,
  type Shape,
  shapeSchemaOf,
  type StartPart,
  takesText,
  typeOfShape,
} from "@agboss/core";
import {
  AgbossError,
  allWorkflows,
  type AnyClass,
  componentsOf,
  type EmbeddedApp,
  invalid,
} from "@agboss/runtime";

/** What a served app offers, read from its manifest. Every binding writes its own descriptor from this. */
export interface Offer {
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly starts: readonly OfferedStart[];
  /** What each pause takes as its answer, by the pause's name. */
  readonly answers: ReadonlyMap<string, OfferedAnswer>;
}

export interface OfferedStart {
  /** Its own name, or `<workflow>.<name>` if two workflows have a start of that name. */
  readonly name: string;
  readonly type: AnyClass;
  readonly workflow: string;
  readonly description: string;
  /** An array's, if the start takes a bare list. */
  readonly inputSchema: JsonSchema;
  /** Present if a line of text is enough for it. */
  readonly fromText: ((text: string) => object) | undefined;
  /** The finishes of its workflow. */
  readonly finishes: readonly { readonly name: string; readonly schema: JsonSchema }[];
}

export interface OfferedAnswer {
  readonly schema: JsonSchema;
  readonly takesWords: boolean;
}

/** `only` narrows it to those starts. */
export function offerOf({ assembly }: EmbeddedApp, only?: readonly AnyClass[]): Offer {
  const { links, entrances } = assembly;
  const partOf = (id: ComponentId): DtoPart => links.ofKind(id, "dto").part;
  const schemaOf = (shape: Shape): JsonSchema => shapeSchemaOf(shape, partOf);
  if (only && !(Array.isArray(only) && only.length > 0 && only.every((type) => entrances.has(type)))) {
    throw invalid("`starts`", "a list of one or more of the app's @WorkflowStart classes");
  }
  const all = [...entrances];
  const starts = all
    .filter(([type]) => only?.includes(type) ?? true)
    .map(([type, { workflow, start, node }]): OfferedStart => {
      const isShared = all.some(([other, entrance]) => other !== type && entrance.node === node);
      return {
        name: isShared ? `${workflow.name}.${node}` : node,
        type: type as AnyClass,
        workflow: workflow.name,
        description: start.description || workflow.description || node,
        inputSchema: inputSchemaOf(start, partOf),
        fromText: takesText(start, partOf) ? (text) => inputFromText(start, text) : undefined,
        finishes: workflow.graph.nodes.flatMap((one) =>
          one.kind === "finish"
            ? [{ name: one.name, schema: schemaOf(links.ofKind(one.component, "finish").part.output) }]
            : [],
        ),
      };
    });
  const answers = new Map<string, OfferedAnswer>();
  const served = all.flatMap(([type, { workflow }]) =>
    starts.some((start) => start.type === type) ? links.ofKind(workflow.id, "workflow") : [],
  );
  for (const { part } of allWorkflows(links, served).flatMap((one) => componentsOf(one, links))) {
    if (part.kind !== "pause") continue;
    const takesWords = part.output.dto === builtInId("WorkflowPauseAnswerDto");
    answers.set(part.name, { schema: schemaOf(part.output), takesWords });
  }
  const root = links.root.part;
  const description =
    ("description" in root && root.description) || starts.map((one) => asSentence(one.description)).join(" ");
  return { name: root.name, version: root.version, description, starts, answers };
}

/** The start of that name or, without a name, the only one that suits. */
export function chooseStart({ starts }: Offer, name: string | undefined, given?: "text"): OfferedStart {
  const named = starts.filter((start) => (name ?? start.name) === start.name);
  const suited = given === "text" && named.length > 1 ? named.filter(({ fromText }) => fromText) : named;
  if (suited[0] && !suited[1]) return suited[0];
  const problem = name === undefined ? "Name a start" : `There is no start "${name.slice(0, 100)}"`;
  throw new AgbossError(
    "serve.choose-start",
    `${problem}. The starts are ${starts.map((start) => start.name).join(", ")}.`,
  );
}

function inputSchemaOf({ input }: StartPart, partOf: (id: ComponentId) => DtoPart): JsonSchema {
  const [first] = input;
  if (first && first.field === undefined) return shapeSchemaOf(first.shape, partOf);
  return fieldsSchemaOf(
    input.map(({ field = "", shape }) => ({ name: field, type: typeOfShape(shape) })),
    partOf,
  );
}

function asSentence(text: string): string {
  return /\p{Sentence_Terminal}\s*$/u.test(text) ? text : `${text}.`;
}
