import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { recordingOf } from "agboss/testing";
import { afterAll } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "agboss réplay "));
let count = 0;
afterAll(() => rmSync(folder, { recursive: true }));

export function saved(content: string | Uint8Array) {
  const file = join(folder, `${++count}.json`);
  writeFileSync(file, content);
  return file;
}

/** Records a run from its result or its error. `edit` makes it a recording of other code. */
export async function recorded(app, { executionId }, edit?: (recording) => void) {
  const text = await recordingOf(app, executionId);
  const recording = JSON.parse(text);
  edit?.(recording);
  return { text, recording, file: saved(edit ? JSON.stringify(recording) : text) };
}
