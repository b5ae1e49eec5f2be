import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";

/** A result's text blocks and embedded text, if it has any. */
export function textOf({ content }: CallToolResult): string | undefined {
  const texts = content.flatMap((block) => {
    if (block.type === "text") return [block.text];
    return block.type === "resource" && "text" in block.resource ? [block.resource.text] : [];
  });
  return texts.length > 0 ? texts.join("\n") : undefined;
}

/** What the output DTO is to read. Throws if the result holds nothing of that form. */
export function dataOf(result: CallToolResult, wantsText: boolean): unknown {
  const { structuredContent, content } = result;
  const text = textOf(result);
  if (wantsText && typeof structuredContent?.text === "string") return structuredContent;
  if (wantsText && text !== undefined) return { text };
  if (structuredContent) return wantsText ? { text: JSON.stringify(structuredContent) } : structuredContent;
  if (text === undefined) {
    if (content.length === 0) return wantsText ? { text: "" } : {};
    const kinds = [...new Set(content.map(({ type }) => type))].join(" and ");
    throw new Error(`it has only ${kinds} content, and a DTO reads text or structured content.`);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("it is text, and not JSON. Declare the tool's `output` as PlainTextDto.");
  }
}
