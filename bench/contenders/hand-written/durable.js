// The bare insert: one row a step, with no index, through the driver that agboss uses.
import Libsql from "libsql";
import { increment } from "./steps.js";

export function open({ size, path }) {
  const database = new Libsql(path);
  database.exec(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = normal; CREATE TABLE steps (run TEXT, value TEXT)",
  );
  const insert = database.prepare("INSERT INTO steps VALUES (?, ?)");
  const latest = database.prepare("SELECT value FROM steps ORDER BY rowid DESC LIMIT 1");
  return {
    async run(input) {
      const run = crypto.randomUUID();
      let value = input;
      insert.run([run, JSON.stringify(value)]);
      for (let step = 1; step <= size; step++) {
        value = await increment(value);
        if (step === size && input.text) value.count += input.text.length;
        insert.run([run, JSON.stringify(value)]);
      }
      return value;
    },
    readBack: () => JSON.parse(latest.get().value),
  };
}
