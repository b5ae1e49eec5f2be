import type { Abortable } from "../../engine/abortable.js";
import type { Duration } from "../../units/units.js";
import type { ModelConnection, ProviderCall } from "../provider.js";

/** What a provider's method is given. */
export class Call implements ProviderCall {
  readonly provider: string;
  readonly baseUrl: string | undefined;
  readonly apiKey: string | undefined;
  readonly settings: ModelConnection["settings"];
  declare readonly signal: AbortSignal;
  readonly #abortable: Abortable;

  /** The signal is made when it is first read. It is an own property, since providers may spread their call. */
  static readonly #SIGNAL: PropertyDescriptor = {
    enumerable: true,
    get(this: Call): AbortSignal {
      return this.#abortable.signal;
    },
  };

  constructor(
    connection: ModelConnection,
    readonly timeout: Duration,
    readonly onText: (text: string) => void,
    abortable: Abortable,
  ) {
    this.provider = connection.provider;
    this.baseUrl = connection.baseUrl;
    this.apiKey = connection.apiKey;
    this.settings = connection.settings;
    this.#abortable = abortable;
    Object.defineProperty(this, "signal", Call.#SIGNAL);
  }
}
