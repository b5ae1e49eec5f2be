import { AGENTCOMPOSE_VERSION, type AgentDescriptor, type Capability } from "@agboss/agentcompose";
import { aliasesOf, type Offer, type OfferedStart } from "../serving/index.js";

/** The starts, by the ids of their capabilities. */
export function capabilitiesOf(offer: Offer): ReadonlyMap<string, OfferedStart> {
  return aliasesOf(offer, (name) =>
    name
      .toLowerCase()
      .replace(/[^a-z0-9._-]/g, "-")
      .replace(/^(?![a-z0-9])/, "start"),
  );
}

export function descriptorOf(offer: Offer): AgentDescriptor {
  const { name, version, description } = offer;
  return {
    agentcomposeVersion: AGENTCOMPOSE_VERSION,
    id: name,
    name,
    version: semVerOf(version),
    description,
    capabilities: [...capabilitiesOf(offer)].map(([id, start]) => capabilityOf(id, start)),
  };
}

function capabilityOf(
  id: string,
  { description, fromText, inputSchema, finishes }: OfferedStart,
): Capability {
  return {
    id,
    description,
    inputModes: fromText ? ["text/plain", "application/json"] : ["application/json"],
    outputModes: ["text/plain", "application/json"],
    extensions: {
      "agboss.inputSchema": inputSchema,
      "agboss.outputSchemas": Object.fromEntries(finishes.map(({ name, schema }) => [name, schema])),
    },
  };
}

/** An app's version is any text, and a descriptor's is SemVer. */
function semVerOf(version: string): string {
  if (/^\d+\.\d+\.\d+([+-][\w.+-]+)?$/.test(version)) return version;
  const [, major, minor = "0"] = /^(\d+)(?:\.(\d+))?$/.exec(version) ?? [];
  return major ? `${major}.${minor}.0` : `0.0.0+${version.replace(/[^a-z0-9-]/gi, "-")}`;
}
