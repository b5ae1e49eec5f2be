export const CacheRetention = { FiveMinutes: "fiveMinutes", OneHour: "oneHour", OneDay: "oneDay" } as const;
export type CacheRetention = (typeof CacheRetention)[keyof typeof CacheRetention];

export const CachedPart = { SystemPrompt: "systemPrompt", Tools: "tools", History: "history" } as const;
export type CachedPart = (typeof CachedPart)[keyof typeof CachedPart];

/** What a provider is asked to keep of a request's beginning, so that later calls pay less for it. */
export class PromptCaching {
  private constructor(
    /** Empty when caching is off. */
    readonly cachedParts: readonly CachedPart[],
    readonly retention: CacheRetention,
    readonly key: string | undefined,
  ) {}

  /** Asks for nothing. A provider that caches by itself still does. This is the default. */
  static off(): PromptCaching {
    return new PromptCaching([], CacheRetention.FiveMinutes, undefined);
  }

  /** By default, every part for five minutes. `key` groups requests where the provider takes one. */
  static whereSupported(
    options: {
      readonly retention?: CacheRetention;
      readonly cachedParts?: readonly CachedPart[];
      readonly key?: string;
    } = {},
  ): PromptCaching {
    const { retention = CacheRetention.FiveMinutes, cachedParts = Object.values(CachedPart), key } = options;
    return new PromptCaching(cachedParts, retention, key);
  }
}
