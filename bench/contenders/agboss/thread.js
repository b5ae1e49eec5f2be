import { createApp } from "agboss";

export async function open({ project: { Bench, Start } }) {
  const app = await createApp(Bench);
  return {
    async run(questions) {
      const thread = crypto.randomUUID();
      const answers = [];
      for (const text of questions)
        answers.push((await app.execute(Start, { text }, { thread })).output.text);
      return answers;
    },
  };
}
