import { createApp } from "agboss";

export async function open({ project: { Bench, Start } }) {
  const app = await createApp(Bench);
  return { run: async (text) => (await app.execute(Start, { text })).output.text };
}
