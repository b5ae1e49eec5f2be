import type { ComponentId, DtoPart, FieldType, Shape } from "@agboss/core";
import { listReader, orPairs, readJsonObject, recordReader } from "./collections.js";
import { objectReader } from "./object.js";
import { scalarReader } from "./scalars.js";
import { unionReader } from "./union.js";
import { type Reader, Walk } from "./walk.js";

/**
 * `strict` refuses a key that the DTO does not have; `lenient` drops it. `fromModel` is strict, but also reads what
 * a strict tool schema makes a model write: `null` for a field that is left out, and a record as a list of pairs.
 */
export type ValidationMode = "strict" | "lenient" | "fromModel";

/** Returns a fresh copy of the value with its defaults applied, or throws `DtoValidationError`. */
export type Validator = (value: unknown) => unknown;

/** Builds each DTO's validator on first use. One pass copies a value, meters its depth and size, and stops at a limit. */
export class Validators {
  private readonly modes: Readonly<Record<ValidationMode, Readers>>;

  constructor(partOf: (id: ComponentId) => DtoPart) {
    this.modes = {
      strict: new Readers(partOf, "strict"),
      lenient: new Readers(partOf, "lenient"),
      fromModel: new Readers(partOf, "fromModel"),
    };
  }

  of(shape: Shape, mode: ValidationMode): Validator {
    return this.modes[mode].validatorOf(shape);
  }
}

/** A walk that has found nothing is used again. One that is under way is not, since a getter may validate too. */
function validatorFor(read: Reader, label: string): Validator {
  let idle: Walk | undefined;
  return (value) => {
    const walk = idle ?? new Walk(label);
    idle = undefined;
    const result = walk.run(read, value);
    idle = walk;
    return result;
  };
}

class Readers {
  private readonly dtos = new Map<ComponentId, Reader>();
  private readonly singles = new Map<ComponentId, Validator>();
  private readonly lists = new Map<ComponentId, Validator>();

  constructor(
    private readonly partOf: (id: ComponentId) => DtoPart,
    private readonly mode: ValidationMode,
  ) {}

  validatorOf({ dto, label, list }: Shape): Validator {
    const cache = list ? this.lists : this.singles;
    let validator = cache.get(dto);
    if (!validator) {
      const read = list ? listReader(this.ofDto(dto)) : this.ofDto(dto);
      validator = validatorFor(read, label);
      cache.set(dto, validator);
    }
    return validator;
  }

  private ofDto(id: ComponentId): Reader {
    let read = this.dtos.get(id);
    if (!read) {
      read = objectReader(this.partOf(id), this.mode, (type) => this.ofType(type));
      this.dtos.set(id, read);
    }
    return read;
  }

  private ofType(type: FieldType): Reader {
    switch (type.kind) {
      case "list":
        return listReader(this.ofType(type.of), type.minItems, type.maxItems);
      case "record": {
        const read = recordReader(this.ofType(type.of));
        return this.mode === "fromModel" ? orPairs(read) : read;
      }
      case "json":
        return readJsonObject;
      case "nested":
        return this.ofDto(type.dto);
      case "oneOfDto":
        return unionReader(type.dtos.map((id) => ({ part: this.partOf(id), read: this.ofDto(id) })));
      default:
        return scalarReader(type);
    }
  }
}
