import { type Attachment, ATTACHMENT_KEY, MANIFEST_FORMAT, type ManifestEntry } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";

const KEY = Symbol.for(ATTACHMENT_KEY);
/** Our providers and channels have a static getter by this name. A bundler keeps any class that has a symbol for a key. */
const OUR_KEY = "~attachment";

/** What the compiler left on this very class; a subclass does not inherit it. */
export function attachmentOf(type: AnyClass): Attachment | undefined {
  const key = Object.hasOwn(type, KEY) ? KEY : OUR_KEY;
  return Object.hasOwn(type, key) ? (Reflect.get(type, key) as Attachment) : undefined;
}

/** For one of our own classes, what the compiler leaves on a user's. */
export function attachmentFor(entry: ManifestEntry, options?: object): Attachment {
  return {
    format: MANIFEST_FORMAT,
    get entry() {
      return JSON.stringify(entry);
    },
    options: () => options,
    links: () => [],
  };
}

export function attach(type: AnyClass, entry: ManifestEntry): void {
  Object.defineProperty(type, KEY, { value: attachmentFor(entry) });
}
