import type { AgentCard, AgentSkill, SecurityScheme } from "@a2a-js/sdk";
import type { AuthScheme } from "../../http/authentication.js";
import type { Offer, OfferedStart } from "../../serving/index.js";

const [TEXT, JSON_DATA] = ["text/plain", "application/json"];
/** A skill has no field for a schema, so they go in an extension that no client needs to know. */
const SCHEMAS = "urn:agboss:a2a:schemas:1";

export function cardOf(
  { name, version, description, starts }: Offer,
  auth: readonly AuthScheme[],
  url: string,
): AgentCard {
  const skills = starts.map(skillOf);
  const schemas = starts.map(({ name: id, inputSchema, finishes }) => {
    const outputs = Object.fromEntries(finishes.map((finish) => [finish.name, finish.schema]));
    return [id, { input: inputSchema, outputs }] as const;
  });
  const schemes = Object.fromEntries(auth.map(schemeOf));
  return {
    name,
    version,
    description,
    provider: undefined,
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0", tenant: "" }],
    capabilities: {
      streaming: true,
      pushNotifications: false,
      extendedAgentCard: false,
      extensions: [
        {
          uri: SCHEMAS,
          description:
            "The JSON Schemas of each skill's input and outputs. A message's `metadata.skill` picks a skill.",
          required: false,
          params: Object.fromEntries(schemas),
        },
      ],
    },
    securitySchemes: schemes,
    securityRequirements: Object.keys(schemes).map((key) => ({ schemes: { [key]: { list: [] } } })),
    defaultInputModes: [...new Set(skills.flatMap(({ inputModes }) => inputModes))],
    defaultOutputModes: [TEXT, JSON_DATA],
    skills,
    signatures: [],
  };
}

function skillOf({ name, description, workflow, fromText }: OfferedStart): AgentSkill {
  return {
    id: name,
    name,
    description,
    tags: [workflow],
    examples: [],
    inputModes: fromText ? [TEXT, JSON_DATA] : [JSON_DATA],
    outputModes: [],
    securityRequirements: [],
  };
}

function schemeOf(auth: AuthScheme): [key: string, scheme: SecurityScheme] {
  if (auth.type === "bearer") {
    const value = { scheme: "Bearer", bearerFormat: "", description: "" };
    return ["bearer", { scheme: { $case: "httpAuthSecurityScheme", value } }];
  }
  const value = { location: "header", name: auth.header, description: "" };
  return [auth.header, { scheme: { $case: "apiKeySecurityScheme", value } }];
}
