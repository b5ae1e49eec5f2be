import { type Attachment, ATTACHMENT_KEY, MANIFEST_FORMAT, type ManifestEntry } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";

const KEY = Symbol.for(ATTACHMENT_KEY);

/** What the compiler left on this very class; a subclass does not inherit it. */
export function attachmentOf(type: AnyClass): Attachment | undefined {
  return Object.hasOwn(type, KEY) ? (Reflect.get(type, KEY) as Attachment) : undefined;
}

/** Does for one of our own classes what the compiler does for a user's. */
export function attach(type: AnyClass, entry: ManifestEntry, options?: object): void {
  const attachment: Attachment = {
    format: MANIFEST_FORMAT,
    get entry() {
      return JSON.stringify(entry);
    },
    options: () => options,
    links: () => [],
  };
  Object.defineProperty(type, KEY, { value: attachment });
}
