export type SqlValue = string | number | undefined | readonly string[] | readonly number[];

/** A statement, or a part of one, with its values kept apart from its text. */
export class Sql {
  constructor(
    private readonly texts: readonly string[],
    private readonly holes: readonly (Sql | SqlValue)[] = [],
  ) {}

  /** In the order of their places in the text. */
  values(into: SqlValue[] = []): SqlValue[] {
    for (const hole of this.holes) {
      if (hole instanceof Sql) hole.values(into);
      else into.push(hole);
    }
    return into;
  }

  /** The same object for every statement that one template makes, unless it splices text in. */
  get template(): object | undefined {
    return this.holes.some((hole) => hole instanceof Sql) ? undefined : this.texts;
  }

  /** The text, with what `bind` gives in the place of each value. */
  render(bind: (value: SqlValue) => string): string {
    let text = this.texts[0] ?? "";
    this.holes.forEach((hole, index) => {
      text += (hole instanceof Sql ? hole.render(bind) : bind(hole)) + (this.texts[index + 1] ?? "");
    });
    return text;
  }
}

/** An interpolated `Sql` is spliced in. Anything else is a parameter, and `undefined` is NULL. */
export function sql(texts: TemplateStringsArray, ...holes: readonly (Sql | SqlValue)[]): Sql {
  return new Sql(texts, holes);
}

export function joined(parts: readonly Sql[], separator: string): Sql {
  return new Sql(["", ...parts.slice(1).map(() => separator)], parts);
}

/** The conjunction of the conditions that are not `false`. */
export function allOf(...conditions: readonly (Sql | false)[]): Sql {
  const given = conditions.filter((condition) => condition !== false);
  return given.length > 0 ? joined(given, " AND ") : sql`TRUE`;
}
