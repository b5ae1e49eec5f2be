/** Any class, abstract or not, whose instances are `Instance`. */
export type AnyClass<Instance = unknown> = abstract new (...args: never[]) => Instance;

/** A DTO class. It is never instantiated: object literals fit it. */
export type DtoClass<Data extends object = object> = abstract new () => Data;

/**
 * What a decorator does if it runs at all. The compiler erases them, so this is code that was built without it.
 * It does nothing here: the class stays importable, and `createApp` says what is wrong (`app.not-compiled`).
 */
export function erased(): void {
  // Nothing to do.
}
