import { AgbossError, type ConnectionHost } from "@agboss/runtime";

/** A client's decorator options, as they evaluate in this process. No message holds a value. */
export class Settings {
  constructor(
    readonly name: string,
    readonly options: Readonly<Record<string, unknown>>,
    readonly host: ConnectionHost,
  ) {}

  url(): URL {
    const { url: given, urlField } = this.options;
    const isNamed = typeof urlField === "string";
    const text = isNamed ? (this.host.variables ?? process.env)[urlField] : given;
    const url = typeof text === "string" && URL.canParse(text) ? new URL(text) : undefined;
    if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
    const expected = "an http or https URL without credentials";
    if (!isNamed) throw this.invalid("`url`", expected);
    const name = /^[A-Za-z_]\w*$/.test(urlField) ? ` (${urlField})` : "";
    throw this.invalid(
      `\`urlField\`${name}`,
      `the name of an environment's field or a variable that holds ${expected}`,
    );
  }

  invalid(what: string, expected: string): AgbossError {
    return new AgbossError(
      "setting.invalid",
      `${what} of the agent ${JSON.stringify(this.name)} must be ${expected}.`,
    );
  }
}
