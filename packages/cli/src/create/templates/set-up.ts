/** A new project's files outside `src`, by path. */
export function setUpFiles(name: string, agboss: string): Record<string, string> {
  return {
    "package.json": packageFile(name, agboss),
    "tsconfig.json": TSCONFIG,
    "vitest.config.js": VITEST_CONFIG,
    "eslint.config.js": ESLINT_CONFIG,
    ".gitignore": "node_modules/\ndist/\n.agboss/\nagboss.db*\n.env\n",
    ".env.example": ENV_EXAMPLE,
    "README.md": readme(name),
  };
}

function packageFile(name: string, agboss: string): string {
  const content = {
    name,
    version: "0.1.0",
    private: true,
    type: "module",
    engines: { node: ">=20.19" },
    scripts: {
      build: "agboss build",
      start: "agboss run hello-workflow-start",
      test: "vitest run",
      lint: "eslint .",
    },
    dependencies: { agboss },
    devDependencies: {
      "@eslint/js": "^10.0.1",
      "@types/node": "^20.19.43",
      eslint: "^10.17.0",
      typescript: "~6.0.3",
      "typescript-eslint": "^8.77.0",
      vitest: "^4.1.12",
    },
  };
  return `${JSON.stringify(content, undefined, 2)}\n`;
}

const TSCONFIG = `{
  "compilerOptions": {
    "target": "es2023",
    "lib": ["es2023"],
    "module": "nodenext",
    "types": ["node"],
    "strict": true,
    "noImplicitOverride": true,
    "skipLibCheck": true,
    "rootDir": "src",
    "outDir": "dist",
    "plugins": [
      { "name": "agboss/compiler/editor" },
      { "transform": "agboss/compiler/transformer", "transformProgram": true }
    ]
  },
  "include": ["src", ".agboss/**/*"]
}
`;

const VITEST_CONFIG = `import agboss from "agboss/vite";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [agboss()],
  // The build copies the tests to dist/, where they are not to run again.
  test: { include: ["src/**/*.test.ts"] },
});
`;

const ESLINT_CONFIG = `import js from "@eslint/js";
import agboss from "agboss/eslint";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist/", ".agboss/"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  agboss.configs.recommended,
);
`;

const ENV_EXAMPLE = `# Copy this file to .env and fill in one of the two.

# A key for OpenRouter:
OPENROUTER_API_KEY=

# Or a server that speaks the OpenAI protocol, such as Ollama, and the model to ask it for:
# AGBOSS_MODEL_URL=http://localhost:11434/v1
# AGBOSS_MODEL=qwen3
`;

function readme(name: string): string {
  return `# ${name}

An agent workflow, compiled by agboss. It needs Node 20.19 or later.

\`\`\`sh
npm install
npm start       # runs a path that needs no model
npm test        # runs the workflow against scripted models
npm run lint
npm run build   # writes dist/ and .agboss/
\`\`\`

## Asking the agent

Copy \`.env.example\` to \`.env\`. Set \`OPENROUTER_API_KEY\` there, or \`AGBOSS_MODEL_URL\` and \`AGBOSS_MODEL\` for a local server. Then:

\`\`\`sh
npx agboss run chat-workflow-start --input '{ "text": "How many words are in: to be or not to be" }'
\`\`\`

\`npx agboss chat\` holds a conversation with it.

## Stored runs

The commands keep runs and threads in \`agboss.db\`, and \`npx agboss runs\` lists them. Your own code shares that store like this:

\`\`\`ts
import { createApp } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { ChatWorkflow } from "./chat.workflow.js";

const app = await createApp(ChatWorkflow, { providers: [provideSqlite({ path: "agboss.db" })] });
\`\`\`

## Adding to it

The flow is in \`src/chat.workflow.ts\`, and \`npx agboss describe\` shows it. These commands write a component and wire it in:

\`\`\`sh
npx agboss generate agent billing-agent
npx agboss generate tool find-invoice-tool --agent billing-agent
\`\`\`

In VS Code, choose the workspace's TypeScript version to see agboss's errors as you type.
`;
}
