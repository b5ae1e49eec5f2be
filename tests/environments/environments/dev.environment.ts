import { env, secret } from "agboss";

export const environment = {
  key: secret("KEY"),
  pool: { size: env.integer("SIZE", { default: 4 }), hosts: [env("HOST", { default: "local" })] },
  verbose: env.flag.optional("VERBOSE"),
};
