import { builtInId, type ComponentId } from "../manifest/common.js";
import type { DtoField, DtoPart, DtoRule, FieldType, TextFormat } from "../manifest/dto.js";

const TEXT: FieldType = { kind: "text" };
const NON_EMPTY: FieldType = { kind: "text", minLength: 1 };
const JSON_OBJECT: FieldType = { kind: "json" };
const BASE64: FieldType = { kind: "text", pattern: "^[A-Za-z0-9+/]*={0,2}$" };

function format(name: TextFormat): FieldType {
  return { kind: "format", format: name };
}

function required(name: string, type: FieldType, prompt: string): DtoField {
  return { name, type, prompt };
}

function optional(name: string, type: FieldType, prompt: string): DtoField {
  return { name, type, prompt, optional: true };
}

function dto(className: string, fields: readonly DtoField[], ...rules: DtoRule[]): DtoPart {
  return { kind: "dto", id: builtInId(className), className, fields, rules };
}

/** The DTOs that `agboss/dto` exports. */
export const STANDARD_DTOS: readonly DtoPart[] = [
  dto("WorkflowStartTextDto", [
    required("text", NON_EMPTY, "the message"),
    { ...optional("author", TEXT, "who wrote it"), sensitive: true },
  ]),
  dto("WorkflowFinishTextDto", [required("text", TEXT, "the answer")]),
  dto("PlainTextDto", [required("text", TEXT, "the text")]),
  dto("NoInputDto", []),
  dto("WorkflowPauseQuestionDto", [
    required("question", TEXT, "the question to ask"),
    optional("options", { kind: "list", of: TEXT, maxItems: 6 }, "answers to choose from"),
  ]),
  dto("WorkflowPauseAnswerDto", [required("replyWith", TEXT, "the answer to the question")]),
  dto("ToolCallApprovalAskDto", [
    required("callId", TEXT, "the id of the tool call"),
    required("tool", TEXT, "the tool's name"),
    required("arguments", JSON_OBJECT, "the arguments of the call"),
    required("summary", TEXT, "what the call would do"),
  ]),
  dto("ToolCallApprovalDecisionDto", [
    required("approved", { kind: "flag" }, "whether the call may run"),
    optional("reason", TEXT, "why it was approved or refused"),
    optional("overrideArguments", JSON_OBJECT, "with an approval, the arguments to use instead"),
  ]),
  dto("RagSearchResultDto", [
    required("text", TEXT, "the passage found"),
    required("source", TEXT, "where it comes from"),
    optional("score", { kind: "decimal", min: 0, max: 1 }, "how well it matches, from 0 to 1"),
  ]),
  dto("RagSourceReferenceDto", [
    required("title", TEXT, "the source's title"),
    optional("url", format("url"), "where to read it"),
    optional("quote", { kind: "text", maxLength: 300 }, "a short quotation from it"),
  ]),
  dto("MoneyDto", [
    required("amount", { kind: "decimalString", scale: 2 }, 'the amount, such as "19.99"'),
    required("currency", format("currencyCode"), "the ISO 4217 currency code, such as USD"),
  ]),
  dto(
    "DateRangeDto",
    [
      required("from", format("dateOnly"), "the first day"),
      required("to", format("dateOnly"), "the last day, included"),
      optional("timeZone", format("timeZone"), "the IANA time zone of the days, such as Europe/Paris"),
    ],
    { kind: "daysInOrder", fields: ["from", "to"] },
  ),
  dto(
    "DateTimeRangeDto",
    [required("from", format("dateTime"), "the start"), required("to", format("dateTime"), "the end")],
    { kind: "instantsInOrder", fields: ["from", "to"] },
  ),
  dto(
    "AttachmentDto",
    [
      required("name", TEXT, "the file's name"),
      required("mediaType", format("mediaType"), "its media type, such as image/png"),
      optional("url", format("url"), "where to fetch it"),
      optional("content", BASE64, "its bytes, in base64"),
    ],
    { kind: "exactlyOne", fields: ["url", "content"] },
  ),
  dto("AddressDto", [
    required("street", TEXT, "the street and number"),
    required("city", TEXT, "the city or town"),
    optional("region", TEXT, "the state, province or region"),
    optional("postalCode", TEXT, "the postal code"),
    required("country", format("countryCode"), "the ISO 3166-1 alpha-2 country code, such as DE"),
  ]),
  dto("PersonNameDto", [
    required("given", TEXT, "the given name"),
    optional("family", TEXT, "the family name"),
  ]),
  dto(
    "ContactInfoDto",
    [
      optional("email", format("email"), "the email address"),
      optional("phone", format("phoneNumber"), "the phone number in E.164, such as +14155550123"),
    ],
    { kind: "atLeastOne", fields: ["email", "phone"] },
  ),
  dto("StepFailureDto", [
    required("node", TEXT, "the node that failed"),
    required("code", TEXT, "the error's code"),
    required("message", TEXT, "the error's message"),
    optional("itemIndex", { kind: "integer", min: 0 }, "in a launch over a list, the item's index"),
  ]),
];

export function standardDto(id: ComponentId): DtoPart | undefined {
  return STANDARD_DTOS.find((part) => part.id === id);
}
