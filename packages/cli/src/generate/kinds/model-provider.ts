import { posix } from "node:path";
import { UsageError } from "../../failure.js";
import type { Generator } from "../generator.js";
import type { Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";

const models = (name: string): Export => ({ name, from: "agboss/models" });

export const modelProvider: Generator = {
  kind: "model-provider",
  takes: [],
  run({ name, options, plan, survey }) {
    const { components } = survey.analysis.model;
    const applications = components
      .own("application")
      .filter(({ span }) => !/\.(test|spec)\.\w+$/.test(span.file));
    const [application, second] = applications;
    if (options.workflow !== undefined) {
      throw new UsageError("--workflow has no meaning for a new model-provider.", { fix: "Leave it out." });
    }
    const folder = application ? posix.dirname(application.span.file) : survey.workflows[0]?.folder;
    const declared = plan.declare(
      name.className,
      `${folder ?? `${survey.directory}/src`}/model-providers/${name.file}`,
      name.full,
    );
    const variable = name.stem.replaceAll("-", "_").toUpperCase();
    plan.module([declared], (use) => {
      const lines = optionLines({
        name: `"${name.full}"`,
        serves: `["${name.stem}-*"]`,
        baseUrlField: `"${variable}_URL"`,
        apiKey: `"${variable}_API_KEY"`,
      });
      return `
@${use(models("ModelProvider"))}(${lines})
export class ${declared.name} extends ${use(models("OpenAiCompatibleProvider"))} {}`;
    });
    plan.notes.push(`Put its models' ids in \`serves\`, and set ${variable}_URL and ${variable}_API_KEY.`);

    if (!application || second) {
      plan.notes.push(`List ${declared.name} in the \`providers\` of an application, or of createApp.`);
      return;
    }
    const { id, className, providers } = application.part;
    if (providers.some((one) => one.id === survey.declared(declared)?.part.id)) return;
    // Listing the first one removes the defaults, which the project's models rely on.
    const isFirst = !providers.some((one) => components.ofKind(one.id, "modelProvider"));
    const added = [
      declared,
      ...(isFirst ? ["OpenRouterModelProvider", "DecisionsModelProvider"].map(models) : []),
    ];
    const { options: decorator, use } = plan.optionsOf(id);
    decorator.append("providers", added.map(use).join(", "), providers.length > 0);
    plan.notes.push(
      `${className} lists ${declared.name}${isFirst ? ", and the two providers that were its defaults" : ""}.`,
    );
  },
};
