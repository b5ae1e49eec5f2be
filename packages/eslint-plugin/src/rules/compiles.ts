import { lintFile } from "@agboss/compiler";
import type { TSESLint } from "@typescript-eslint/utils";

export const compiles: TSESLint.RuleModule<"problem" | "edit", [{ project?: string; warnings?: boolean }?]> =
  {
    meta: {
      type: "problem",
      docs: { description: "Report what the agboss compiler finds" },
      hasSuggestions: true,
      messages: { problem: "{{text}}", edit: "{{title}}" },
      schema: [
        {
          type: "object",
          properties: {
            project: { type: "string", description: "A tsconfig file, or a folder with one." },
            warnings: { type: "boolean", description: "Whether to report the compiler's warnings too." },
          },
          additionalProperties: false,
        },
      ],
    },
    create(context) {
      const { sourceCode, filename, physicalFilename, cwd, options } = context;
      const { project, warnings = true } = options[0] ?? {};
      // A code block in another kind of file is no part of a project.
      if (filename !== physicalFilename) return {};
      return {
        Program() {
          // Like the compiler's offsets, ESLint's text leaves out a byte order mark.
          for (const problem of lintFile({ file: filename, text: sourceCode.text, cwd, project })) {
            const { severity, start, end, text, fix } = problem;
            if (severity === "warning" && !warnings) continue;
            context.report({
              messageId: "problem",
              data: { text },
              loc: { start: sourceCode.getLocFromIndex(start), end: sourceCode.getLocFromIndex(end) },
              suggest: fix && [
                {
                  messageId: "edit",
                  data: { title: fix.title },
                  fix: (fixer) =>
                    fix.changes.map((change) =>
                      fixer.replaceTextRange([change.start, change.end], change.text),
                    ),
                },
              ],
            });
          }
        },
      };
    },
  };
