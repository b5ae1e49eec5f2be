import { isRecord } from "@agboss/core";
import { AgbossError, checkOptionKeys, messageOf } from "@agboss/runtime";

/** One of Temporal's payloads. */
export interface TemporalPayload {
  metadata?: Record<string, Uint8Array> | null | undefined;
  data?: Uint8Array | null | undefined;
}

/** Temporal's `PayloadCodec`. */
export interface TemporalPayloadCodec {
  encode(payloads: TemporalPayload[]): Promise<TemporalPayload[]>;
  decode(payloads: TemporalPayload[]): Promise<TemporalPayload[]>;
}

/** Certificates and the key are in PEM. */
export interface TemporalTls {
  readonly serverNameOverride?: string;
  readonly serverRootCACertificate?: Uint8Array;
  readonly clientCertPair?: { readonly crt: Uint8Array; readonly key: Uint8Array };
}

export interface TemporalOptions {
  /** As `host:port`. It is checked when the app starts, so a variable may be unset in a test. */
  readonly address: string | undefined;
  /** `"default"` unless set. */
  readonly namespace?: string | undefined;
  /** The name of the application, or of the workflow that is the app's root, unless set. */
  readonly taskQueue?: string | undefined;
  /** On by default with an `apiKey`, and otherwise off. */
  readonly tls?: boolean | TemporalTls | undefined;
  readonly apiKey?: string | undefined;
  /** Encodes every payload in Temporal's history. Clients and workers need the same. */
  readonly payloadCodec?: TemporalPayloadCodec | undefined;
}

export interface Settings {
  readonly connection: {
    readonly address: string;
    readonly tls?: boolean | TemporalTls;
    readonly apiKey?: string;
  };
  readonly namespace: string;
  readonly taskQueue: string;
  readonly dataConverter: { readonly payloadCodecs: TemporalPayloadCodec[] };
}

export function checkOptions(options: TemporalOptions): void {
  checkOptionKeys("provideTemporal", options, [
    "address",
    "namespace",
    "taskQueue",
    "tls",
    "apiKey",
    "payloadCodec",
  ]);
  const { tls, payloadCodec } = options;
  for (const key of ["namespace", "taskQueue", "apiKey"] as const) {
    const value: unknown = options[key];
    if (value !== undefined && (typeof value !== "string" || !/^[^\p{Cc}]+$/u.test(value))) {
      throw wrong(key, "one line of text");
    }
  }
  if (/[^\x20-\x7e]/.test(options.apiKey ?? "")) throw wrong("apiKey", "ASCII, as it goes in a header");
  if (isRecord(tls)) checkTls(tls);
  else if (typeof (tls ?? false) !== "boolean") throw wrong("tls", "true, false or an object");
  const codec = payloadCodec as Partial<TemporalPayloadCodec> | null | undefined;
  if (codec !== undefined && (typeof codec?.encode !== "function" || typeof codec.decode !== "function")) {
    throw wrong("payloadCodec", "an object with `encode` and `decode`");
  }
}

function checkTls(tls: TemporalTls): void {
  checkOptionKeys("`tls` of provideTemporal", tls, [
    "serverNameOverride",
    "serverRootCACertificate",
    "clientCertPair",
  ]);
  const { serverRootCACertificate: authority, clientCertPair: pair } = tls;
  const files: unknown[] = [
    ...(authority === undefined ? [] : [authority]),
    ...(pair ? [pair.crt, pair.key] : []),
  ];
  if (!files.every((file) => file instanceof Uint8Array)) {
    throw wrong("tls", "given its certificates and key as bytes, as readFileSync gives them");
  }
}

export function settingsOf(options: TemporalOptions, appName: string): Settings {
  const { address, namespace = "default", taskQueue = appName, tls, apiKey, payloadCodec } = options;
  if (address === undefined || address === "") {
    throw new AgbossError(
      "setting.invalid",
      '`address` of provideTemporal is not set. If it comes from a variable, set that to a host and a port, such as "localhost:7233".',
    );
  }
  if (typeof address !== "string" || !/^([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?$/i.test(address)) {
    throw wrong("address", 'a host and a port, such as "localhost:7233"');
  }
  return {
    connection: { address, ...(tls !== undefined && { tls }), ...(apiKey !== undefined && { apiKey }) },
    namespace,
    taskQueue,
    dataConverter: { payloadCodecs: payloadCodec ? [named(payloadCodec)] : [] },
  };
}

/** What a codec throws would otherwise read as the server's fault. */
function named(codec: TemporalPayloadCodec): TemporalPayloadCodec {
  const call = async (
    method: "encode" | "decode",
    payloads: TemporalPayload[],
  ): Promise<TemporalPayload[]> => {
    try {
      return await codec[method](payloads);
    } catch (cause) {
      const message = `\`payloadCodec\` of provideTemporal could not ${method} (${messageOf(cause)}).`;
      throw new AgbossError("temporal.codec", message);
    }
  };
  return { encode: (payloads) => call("encode", payloads), decode: (payloads) => call("decode", payloads) };
}

function wrong(key: string, expected: string): AgbossError {
  return new AgbossError("setting.invalid", `\`${key}\` of provideTemporal must be ${expected}.`);
}
