import { createApp } from "agboss";
import { provideSqlite } from "agboss/sqlite";

export async function open({ project: { Bench, Start }, path }) {
  const app = await createApp(Bench, { providers: [provideSqlite({ path, synchronous: "normal" })] });
  let last;
  return {
    run: async (input) => (last = await app.execute(Start, input)).output,
    readBack: async () => (await app.threads.get(last.thread)).turns.at(-1).output,
  };
}
