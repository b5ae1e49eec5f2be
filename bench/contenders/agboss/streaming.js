import { createApp } from "agboss";

export async function open({ project: { Bench, Start }, url }) {
  const app = await createApp(Bench, { processEnv: { AGBOSS_MODEL_URL: url } });
  return {
    async run(text) {
      let answer = "";
      for await (const event of app.stream(Start, { text })) if (event.type === "token") answer += event.text;
      return answer;
    },
  };
}
