import { formatPath, type PathSegment } from "@agboss/core";
import { hasFields } from "../dto/data.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { type Recording, RECORDING, RECORDING_FORMAT } from "./recording.js";

const EXPORT_IT = "Write it with `agboss runs export <id> --out <file>`.";

export function badRecording(name: string, fault: string, advice = EXPORT_IT): AgbossError {
  return new AgbossError("replay.bad-recording", `${name} ${fault}. ${advice}`);
}

/** Takes UTF-8, and the UTF-16 that a redirection in Windows PowerShell writes. */
export function parseRecording(bytes: Uint8Array, name: string): Recording {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch (cause) {
    throw badRecording(name, `is not JSON: ${messageOf(cause).replace(/\.$/, "")}`);
  }
  if (!hasFields(json) || json.agboss !== "recording") throw badRecording(name, "is not a recording");
  if (typeof json.format === "number" && json.format > RECORDING_FORMAT) {
    const fault = `has format ${json.format}, and this agboss reads format ${RECORDING_FORMAT}`;
    throw badRecording(name, fault, "Upgrade agboss.");
  }
  const { data, error } = RECORDING.safeParse(json);
  if (data) return data;
  const path = formatPath((error.issues[0]?.path ?? []) as PathSegment[]);
  throw badRecording(name, `is damaged: \`${path}\` is missing, or is not what a recording has there`);
}
