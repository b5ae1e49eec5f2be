import { jsonSchemaOf, type Manifest } from "@agboss/core";

/** One JSON Schema for each DTO in the manifest, by file name. */
export function schemaFilesOf({ components }: Manifest): Map<string, string> {
  const partOf: Parameters<typeof jsonSchemaOf>[1] = (id) => {
    const part = components[id]?.part;
    return part?.kind === "dto" ? part : undefined;
  };
  const files = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const { part } of Object.values(components)) {
    if (part.kind !== "dto" || part.context) continue;
    // Tools' DTOs may share a name, and some file systems ignore case.
    const count = (counts.get(part.className.toLowerCase()) ?? 0) + 1;
    counts.set(part.className.toLowerCase(), count);
    const schema = {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      title: part.className,
      ...jsonSchemaOf(part.id, partOf),
    };
    files.set(
      `${part.className}${count === 1 ? "" : `.${count}`}.json`,
      `${JSON.stringify(schema, undefined, 2)}\n`,
    );
  }
  return files;
}
