import { builtInId, known, standardDto } from "@agboss/core";
import type { DtoClass } from "../authoring/class.js";
import { attach } from "../link/attachment.js";

/** The message that starts a text workflow. */
export class WorkflowStartTextDto {
  /** Not empty. */
  declare text: string;
  declare author?: string;
}

/** The answer of a text workflow. */
export class WorkflowFinishTextDto {
  /** May be empty. */
  declare text: string;
}

/** Text that passes between nodes. */
export class PlainTextDto {
  declare text: string;
}

/** The input of a tool or a start that takes nothing. */
export class NoInputDto {}

/** A question that a paused run asks. */
export class WorkflowPauseQuestionDto {
  declare question: string;
  /** At most 6 answers to choose from. */
  declare options?: string[];
}

/** The answer to a paused run's question. */
export class WorkflowPauseAnswerDto {
  declare replyWith: string;
}

/** A tool call that waits for approval. */
export class ToolCallApprovalAskDto {
  declare callId: string;
  /** The tool's name. */
  declare tool: string;
  declare arguments: Record<string, unknown>;
  /** What the call would do. */
  declare summary: string;
}

/** The decision on a tool call. */
export class ToolCallApprovalDecisionDto {
  declare approved: boolean;
  declare reason?: string;
  /** With an approval, the arguments to use in place of the model's. */
  declare overrideArguments?: Record<string, unknown>;
}

/** A passage found in a knowledge base. */
export class RagSearchResultDto {
  declare text: string;
  declare source: string;
  /** From 0 to 1. */
  declare score?: number;
}

/** A source that an answer cites. */
export class RagSourceReferenceDto {
  declare title: string;
  declare url?: string;
  /** At most 300 characters. */
  declare quote?: string;
}

/** An exact amount of money. */
export class MoneyDto {
  /** A decimal number with at most 2 digits after the point: `"19.99"`. */
  declare amount: string;
  /** ISO 4217: `USD`. */
  declare currency: string;
}

/** A range of days, both included. `from` is not after `to`. */
export class DateRangeDto {
  /** `YYYY-MM-DD`. */
  declare from: string;
  /** `YYYY-MM-DD`. */
  declare to: string;
  /** An IANA time zone, or `UTC`. */
  declare timeZone?: string;
}

/** A range of time. `from` is before `to`. */
export class DateTimeRangeDto {
  /** ISO 8601, with an offset or `Z`. */
  declare from: string;
  /** ISO 8601, with an offset or `Z`. */
  declare to: string;
}

/** A file. It has exactly one of `url` and `content`. */
export class AttachmentDto {
  declare name: string;
  /** `type/subtype`. */
  declare mediaType: string;
  declare url?: string;
  /** Base64. */
  declare content?: string;
}

/** A postal address. */
export class AddressDto {
  declare street: string;
  declare city: string;
  declare region?: string;
  declare postalCode?: string;
  /** ISO 3166-1 alpha-2: `DE`. */
  declare country: string;
}

/** A person's name. */
export class PersonNameDto {
  declare given: string;
  declare family?: string;
}

/** How to reach someone. It has at least one of `email` and `phone`. */
export class ContactInfoDto {
  declare email?: string;
  /** E.164: `+14155550123`. */
  declare phone?: string;
}

/** Why a step failed, as a side path or a join reads it. */
export class StepFailureDto {
  /** The name of the node that failed. */
  declare node: string;
  declare code: string;
  declare message: string;
  /** In a launch over a list, the index of the item. */
  declare itemIndex?: number;
}

// Keyed by name, since a bundler may rename the classes.
const BY_NAME: Readonly<Record<string, DtoClass>> = {
  WorkflowStartTextDto,
  WorkflowFinishTextDto,
  PlainTextDto,
  NoInputDto,
  WorkflowPauseQuestionDto,
  WorkflowPauseAnswerDto,
  ToolCallApprovalAskDto,
  ToolCallApprovalDecisionDto,
  RagSearchResultDto,
  RagSourceReferenceDto,
  MoneyDto,
  DateRangeDto,
  DateTimeRangeDto,
  AttachmentDto,
  AddressDto,
  PersonNameDto,
  ContactInfoDto,
  StepFailureDto,
};

for (const [name, type] of Object.entries(BY_NAME)) {
  attach(type, { part: known(standardDto(builtInId(name)), name), hash: "built-in", builtAgainst: {} });
}

export const STANDARD_DTO_CLASSES: readonly DtoClass[] = Object.values(BY_NAME);
