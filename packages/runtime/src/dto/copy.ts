/** A deep copy of plain data that has been validated. */
export function copy<T>(value: T): T {
  return typeof value === "object" && value !== null ? (copyContainer(value) as T) : value;
}

function copyContainer(source: object): object {
  if (Array.isArray(source)) {
    const items: unknown[] = source.slice();
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (typeof item === "object" && item !== null) items[index] = copyContainer(item);
    }
    return items;
  }
  // A spread keeps a `__proto__` key as an own property, so assigning to it below is harmless.
  const fields: Record<string, unknown> = { ...source };
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === "object" && field !== null) fields[key] = copyContainer(field);
  }
  return fields;
}
