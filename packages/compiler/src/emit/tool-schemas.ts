import type { JsonSchema, ToolSchemas } from "@agboss/core";
import { portableSchema } from "./json-schema-portable.js";
import { strictSchema } from "./json-schema-strict.js";

/** A tool's schema, and each dialect of it that differs. */
export function toolSchemas(parameters: JsonSchema): ToolSchemas {
  const text = JSON.stringify(parameters);
  const differs = (schema: JsonSchema): boolean => JSON.stringify(schema) !== text;
  const strict = strictSchema(parameters);
  const portable = portableSchema(parameters);
  return {
    parameters,
    ...(strict && { strictParameters: differs(strict) ? strict : true }),
    ...(differs(portable) && { portableParameters: portable }),
  };
}
