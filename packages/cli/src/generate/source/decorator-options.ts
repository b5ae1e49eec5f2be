import type { Span } from "@agboss/compiler";
import { known } from "@agboss/core";
import { Node, SyntaxKind } from "ts-morph";
import { CommandError } from "../../failure.js";
import { shownPath } from "../../terminal/paths.js";
import type { EditedFile } from "./edited-file.js";
import { addToList } from "./lists.js";

function unwrapped(node: Node): Node {
  const isWrapper =
    Node.isAsExpression(node) || Node.isSatisfiesExpression(node) || Node.isParenthesizedExpression(node);
  return isWrapper ? unwrapped(node.getExpression()) : node;
}

/** The argument of a component's decorator. */
export class DecoratorOptions {
  private readonly argument: Node;

  constructor(
    private readonly file: EditedFile,
    decorator: Span,
  ) {
    const call = file.nodeAt(decorator).getFirstDescendantByKindOrThrow(SyntaxKind.CallExpression);
    this.argument = unwrapped(known(call.getArguments()[0], "a decorator's options"));
  }

  /** An option's value, if it is written in the decorator itself. */
  get(key: string): Node | undefined {
    const property = this.argument
      .asKind(SyntaxKind.ObjectLiteralExpression)
      ?.getProperties()
      .find((one) => Node.hasName(one) && one.getName().replace(/["']/g, "") === key);
    return Node.isPropertyAssignment(property) ? unwrapped(property.getInitializerOrThrow()) : property;
  }

  add(key: string, value: string): void {
    const { file, argument } = this;
    if (Node.isObjectLiteralExpression(argument)) addToList(file, argument, [`${key}: ${value}`]);
    else {
      file.replace(argument.getStart(), argument.getEnd(), `{ ...${argument.getText()}, ${key}: ${value} }`);
    }
  }

  set(key: string, value: string): void {
    const old = this.get(key);
    const label = Node.isShorthandPropertyAssignment(old) ? `${key}: ` : "";
    if (old) this.file.replace(old.getStart(), old.getEnd(), label + value);
    else this.add(key, value);
  }

  /** Adds to a list. One that is kept in a constant is spread, not changed: other components may share it. */
  append(key: string, added: string | readonly string[], hasItems: boolean): void {
    const items = [added].flat();
    const item = items.join(", ");
    const value = this.get(key);
    if (Node.isArrayLiteralExpression(value)) {
      addToList(this.file, value, items);
    } else if (value) {
      const label = Node.isShorthandPropertyAssignment(value) ? `${key}: ` : "";
      this.file.replace(value.getStart(), value.getEnd(), `${label}[...${value.getText()}, ${item}]`);
    } else {
      this.add(key, hasItems ? `[...${this.sharedOptions(key)}.${key}, ${item}]` : `[${item}]`);
    }
  }

  private sharedOptions(key: string): string {
    if (!Node.isObjectLiteralExpression(this.argument)) return this.argument.getText();
    const [only, second] = this.argument.getProperties().filter((one) => Node.isSpreadAssignment(one));
    if (only && !second) return only.getExpression().getText();
    throw new CommandError(
      `In ${shownPath(this.file.path)}, \`${key}\` comes from one of several spread objects.`,
      { fix: `Write \`${key}\` in the decorator itself.` },
    );
  }
}
