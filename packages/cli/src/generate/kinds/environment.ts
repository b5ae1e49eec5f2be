import { posix } from "node:path";
import type { Analysis, ComponentOf } from "@agboss/compiler";
import { kebabCase, listed } from "@agboss/compiler/light";
import { type ComponentId, known } from "@agboss/core";
import ts from "typescript";
import { CommandError, UsageError } from "../../failure.js";
import type { Generator, Request } from "../generator.js";
import { api, type Export, type Use } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Survey } from "../survey.js";

/** The fields of an environment's file, each with its value as source text. */
type Fields = (use: Use) => Record<string, string>;

export const environment: Generator = {
  kind: "environment",
  takes: [],
  run(request) {
    const { name, plan, survey } = request;
    const application = chosenApplication(request);
    const { className, environment: declared } = application.part;
    plan.imitate(application);
    const folder = `${posix.dirname(application.span.file)}/environments`;
    const [contract, fields] = declared
      ? existingContract(declared.id, survey)
      : newContract(application, folder, request);

    // An application that gains the class still has to start without --env.
    for (const stem of new Set([name.stem, ...(declared ? [] : ["dev"])])) {
      plan.module([plan.declare("environment", `${folder}/${stem}.environment`)], (use) => {
        return `export const environment: ${use({ ...contract, isType: true })} = ${objectOf(fields(use))};`;
      });
    }
    plan.notes.push(
      `Run ${className} in it with --env ${name.stem}. Its fields are those of ${contract.name}.`,
    );
  },
};

/** The only application, or the one that lists the workflow named. */
function chosenApplication({ survey, options }: Request): ComponentOf<"application"> {
  const workflow = options.workflow === undefined ? undefined : survey.workflow(options.workflow);
  const applications = survey.analysis.model.components
    .own("application")
    .filter(({ span }) => !/\.(test|spec)\.[cm]?tsx?$/.test(span.file))
    .filter(({ part }) => !workflow || part.workflows.includes(workflow.component.part.id));
  const [only, second] = applications;
  if (!only) {
    throw new CommandError("An environment belongs to an @Application, and there is none to give it to.", {
      fix: "Write `@Application({ name, version, workflows })` on a class first.",
    });
  }
  if (!second) return only;
  throw new UsageError(
    `It could belong to ${listed(
      applications.map(({ part }) => part.className),
      "or",
    )}.`,
    { fix: "Add --workflow with a workflow that only one of them lists." },
  );
}

function newContract(
  { part }: ComponentOf<"application">,
  folder: string,
  { plan }: Request,
): [Export, Fields] {
  const contract = plan.declare(
    `${part.className.replace(/App(lication)?$/, "")}Environment`,
    `${folder}/environment`,
  );
  plan.module([contract], (use) => {
    return `
/** Each file beside this one gives these fields their values. */
export class ${contract.name} {
  readonly openRouterApiKey?: ${use({ ...api("Secret"), isType: true })};
}`;
  });
  const { options, use } = plan.optionsOf(part.id);
  options.set("environment", use(contract));
  return [contract, () => ({})];
}

function existingContract(id: ComponentId, { analysis }: Survey): [Export, Fields] {
  const symbols = known(analysis.symbols, "the project's symbols");
  const symbol = known(symbols.symbolOf(id), "an environment's class");
  const { checker } = symbols;
  const exportName = symbols.exportNameOf(symbol);
  const className = symbols.nameOf(symbol);
  if (exportName === undefined) {
    throw new CommandError(`${className} is not exported.`, { fix: `Write \`export class ${className}\`.` });
  }
  const from = known(symbols.declarationOf(id), "an environment's class").getSourceFile().fileName;
  const contract =
    exportName === "default" ? { name: className, from, isDefault: true } : { name: exportName, from };

  const fields: Fields = (use) => {
    const entries = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)).flatMap((field) => {
      const value = valueOf(checker.getTypeOfSymbol(field), field.name, symbols, use);
      if (value === undefined) {
        throw new CommandError(`No value can be made up for ${className}.${field.name}.`, {
          fix: "Copy the file of another environment.",
        });
      }
      const key = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(field.name)
        ? field.name
        : JSON.stringify(field.name);
      return value === "undefined" && field.flags & ts.SymbolFlags.Optional ? [] : [[key, value] as const];
    });
    return Object.fromEntries(entries);
  };
  return [contract, fields];
}

/** A reader of the variable that is named after the field, or else the type's simplest value. */
function valueOf(
  type: ts.Type,
  field: string,
  symbols: NonNullable<Analysis["symbols"]>,
  use: Use,
): string | undefined {
  const { checker } = symbols;
  const fits = (given: ts.Type): boolean => checker.isTypeAssignableTo(given, type);
  const variable = JSON.stringify(kebabCase(field).replaceAll("-", "_").toUpperCase() || field);
  const members = type.isUnion() ? type.types : [type];
  const isOptional = members.some(({ flags }) => flags & ts.TypeFlags.Undefined);
  const readers = {
    "": checker.getStringType(),
    ".integer": checker.getNumberType(),
    ".flag": checker.getBooleanType(),
  };
  const [reader] = Object.entries(readers).find(([, read]) => fits(read)) ?? [];
  if (reader !== undefined) return `${use(api("env"))}${reader}${isOptional ? ".optional" : ""}(${variable})`;
  if (isOptional) return "undefined";
  const symbol = type.getSymbol();
  if (symbol && symbols.apiName(symbol) === "Secret") return `${use(api("secret"))}(${variable})`;
  const [first] = members;
  if (first?.isStringLiteral() || first?.isNumberLiteral()) return JSON.stringify(first.value);
  return checker.isArrayType(type) ? "[]" : undefined;
}

function objectOf(fields: Record<string, string>): string {
  return Object.keys(fields).length > 0 ? optionLines(fields) : "{}";
}
