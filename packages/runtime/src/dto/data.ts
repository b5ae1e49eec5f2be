export type Fields = Record<string, unknown>;

/** Whether a value is an object that holds its data in properties, unlike a list, a `Map` or a promise. */
export function hasFields(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  return value.constructor === Object || tagOf(value) === "Object";
}

/** Sets an own property, even one named `__proto__`. */
export function put(target: Fields, key: string, value: unknown): void {
  if (key !== "__proto__") target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Roughly the length as JSON, with its comma, of anything but an object or a list. */
export function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length + 3;
  if (typeof value !== "number") return 5;
  if (!Number.isInteger(value)) return 12;
  const magnitude = Math.abs(value);
  return magnitude < 10 ? 2 : magnitude < 1e4 ? 4 : 10;
}

/** What sort of thing a value is, without giving the value away. */
export function sortOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return "not finite";
  if (typeof value !== "object") return `a ${typeof value}`;
  if (Array.isArray(value)) return "a list";
  const tag = tagOf(value);
  return tag === "Object" ? "an object" : `${/^[AEIO]/.test(tag) ? "an" : "a"} ${tag}`;
}

function tagOf(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
