import { type ComponentId, producersOf } from "@agboss/core";
import type ts from "typescript";
import { listed } from "../../diagnostics/wording.js";
import type { ProgramModel } from "../../model/program.js";
import { contains } from "../../model/span.js";
import type { Checked } from "./edited-project.js";
import { nodeAt, type Server } from "./server.js";

interface InputField {
  readonly component: ComponentId;
  readonly name: string;
}

/** Adds to the hover of an input field the nodes that produce it. */
export function withProducers(
  server: Server,
  checked: Checked,
  fileName: string,
  position: number,
  own: ts.QuickInfo,
): ts.QuickInfo {
  const field = declaredAt(checked, fileName, position) ?? readAt(server, checked, fileName, position);
  if (!field) return own;
  const { documentation = [] } = own;
  const paragraphs = describe(field, checked.analysis.model);
  const text = [...(documentation.length > 0 ? [""] : []), ...paragraphs].join("\n\n");
  return { ...own, documentation: [...documentation, { kind: "text", text }] };
}

function describe({ component, name }: InputField, { components }: ProgramModel): string[] {
  const quoted = (text: string): string => `\`${text}\``;
  const lines = components.own("workflow").flatMap(({ part: { name: workflow, graph } }) => {
    const places = graph.nodes.flatMap((node, index) => {
      const isReader = node.kind !== "launch" && node.component === component;
      const read = isReader ? node.reads.find(({ field }) => field === name) : undefined;
      return read ? [{ node, producers: producersOf(graph, index, read.slot) }] : [];
    });
    return places.map(({ node, producers }) => {
      const names = producers.flatMap((index) => graph.nodes[index]?.name ?? []).map(quoted);
      const where = `In ${quoted(workflow)}${places.length > 1 ? `, at ${quoted(node.name)}` : ""}`;
      return `${where}: produced by ${names.length > 0 ? listed(names, "or") : "no node"}.`;
    });
  });
  return lines.length > 0 ? lines : ["No workflow's flow reaches this input."];
}

/** A key of the decorator's `input`. */
function declaredAt({ analysis }: Checked, fileName: string, position: number): InputField | undefined {
  const place = {
    file: analysis.program.getSourceFile(fileName)?.fileName ?? fileName,
    start: position,
    end: position,
  };
  for (const { part, spans } of analysis.model.components.own()) {
    // A start's input comes from its caller.
    if (part.kind === "start") continue;
    for (const [piece, span] of spans) {
      if (piece.startsWith("input.") && contains(span, place)) {
        return { component: part.id, name: piece.slice("input.".length) };
      }
    }
  }
  return undefined;
}

/** A use of a property that the generated types declare under a class's `input`. */
function readAt(
  { typescript, service }: Server,
  { analysis, typesFile }: Checked,
  fileName: string,
  position: number,
): InputField | undefined {
  const program = service.getProgram();
  const file = program?.getSourceFile(fileName);
  if (!program || !file) return undefined;
  const checker = program.getTypeChecker();
  const node = nodeAt(file, position);
  let symbol = typescript.isShorthandPropertyAssignment(node.parent)
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  const binding = symbol?.valueDeclaration;
  if (binding && typescript.isBindingElement(binding) && !binding.dotDotDotToken) {
    const key = binding.propertyName ?? binding.name;
    const isNamed = typescript.isIdentifier(key) || typescript.isStringLiteral(key);
    symbol = isNamed ? checker.getTypeAtLocation(binding.parent).getProperty(key.text) : undefined;
  }

  const property = symbol?.declarations?.[0];
  if (!symbol || !property || property.getSourceFile() !== program.getSourceFile(typesFile)) return undefined;
  const member = property.parent.parent;
  if (!typescript.isPropertySignature(member) || member.name.getText() !== "input") return undefined;
  const augmented = typescript.findAncestor(member, typescript.isInterfaceDeclaration);
  const declaration = augmented && checker.getTypeAtLocation(augmented).getSymbol()?.valueDeclaration;
  if (!declaration) return undefined;

  const home = analysis.program.getSourceFile(declaration.getSourceFile().fileName)?.fileName;
  const [component] =
    [...analysis.model.sites].find(([, { whole }]) => whole.file === home && whole.end === declaration.end) ??
    [];
  if (component === undefined || analysis.model.components.ofKind(component, "start")) return undefined;
  return { component, name: symbol.name };
}
