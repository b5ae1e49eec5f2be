import { type CachedPart, CacheRetention, type PromptCaching } from "../prompt-caching.js";

/** Anthropic's mark for the end of what is to be cached, which OpenRouter passes on. */
export interface Cacheable {
  cache_control?: { type: "ephemeral"; ttl?: "1h" };
}

/** Marks a block, if there is one and its part is to be cached. An hour is the longest on offer. */
export function markCached(
  block: Cacheable | undefined,
  part: CachedPart,
  caching: PromptCaching | undefined,
): void {
  if (!block || !caching?.cachedParts.includes(part)) return;
  block.cache_control = {
    type: "ephemeral",
    ...(caching.retention !== CacheRetention.FiveMinutes && { ttl: "1h" }),
  };
}
