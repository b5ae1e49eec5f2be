import { createApp } from "agboss";

export async function open({ project: { Bench, Start } }) {
  const app = await createApp(Bench);
  return { run: async (input) => (await app.execute(Start, input)).output };
}
