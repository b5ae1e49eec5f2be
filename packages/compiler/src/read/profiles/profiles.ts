import { BASE_PROFILE, type ComponentId } from "@agboss/core";
import { closest, listed } from "../../diagnostics/wording.js";
import type { ProfileModel } from "../../model/program.js";
import type { Span } from "../../model/span.js";
import { PROFILES_FOLDER } from "../../project/layout.js";
import type { Source } from "../source.js";
import { ProfileReader } from "./profile.js";

const YAML = /\.ya?ml$/i;

const startOf = (file: string): Span => ({ file, start: 0, end: 0 });

/** Adds to each workflow's part the profiles in its folder. Returns the models that they name. */
export function readProfiles(source: Source): Map<ComponentId, ProfileModel[]> {
  const { components, findings, listFolder, packages } = source;
  const workflows = components.own("workflow");
  const models = new Map(workflows.map(({ part }): [ComponentId, ProfileModel[]] => [part.id, []]));
  if (workflows.length === 0) return models;
  const root = `${packages.projectDirectory}/${PROFILES_FOLDER}`;
  for (const entry of listFolder(root) ?? []) {
    const folder = `${root}/${entry}`;
    const names = listFolder(folder);
    const files = names?.filter((name) => YAML.test(name)).map((name) => `${folder}/${name}`) ?? [];
    const owners = workflows.filter(({ part }) => part.name === entry);
    for (const workflow of owners) {
      const taken = new Set([BASE_PROFILE]);
      const profiles = files.flatMap((file) => {
        const name = file.slice(folder.length + 1).replace(YAML, "");
        const reader = new ProfileReader(source, workflow, file);
        if (taken.has(name)) {
          const why = name === BASE_PROFILE ? "which selects no profile" : "as another file has it";
          reader.report("profile.invalid-name", startOf(file), `The name "${name}" is taken, ${why}.`);
          return [];
        }
        taken.add(name);
        const profile = reader.read(name);
        models.get(workflow.part.id)?.push(...reader.models);
        return profile ?? [];
      });
      if (profiles.length > 0) components.add({ ...workflow, part: { ...workflow.part, profiles } });
    }

    const stray = !names && YAML.test(entry) ? folder : files[0];
    const isSureOfNames = workflows.every(({ spans }) => spans.has("name"));
    if (stray === undefined || owners.length > 0 || !isSureOfNames) continue;
    const known = [...new Set(workflows.map(({ part }) => part.name))];
    const meant = closest(entry, known);
    // Hosts show the text of the files that were asked for.
    source.readPrompt(stray);
    findings.reporterFor(undefined)(
      "profile.unknown-workflow",
      startOf(stray),
      names ? `The project has no workflow named "${entry}".` : "This profile is in no workflow's folder.",
      {
        fix: `Move it to ${listed(
          (meant ? [meant] : known).map((one) => `${PROFILES_FOLDER}/${one}/`),
          "or",
        )}.`,
      },
    );
  }
  return models;
}
