import { STANDARD_DTOS } from "@agboss/core";
import { expect, it } from "vitest";
import { attachmentOf } from "../link/attachment.js";
import { STANDARD_DTO_CLASSES } from "./standard.js";

it("has a class for each standard DTO, which carries its part", () => {
  expect(
    STANDARD_DTO_CLASSES.map((type) => [type.name, JSON.parse(attachmentOf(type)?.entry ?? "null")]),
  ).toEqual(STANDARD_DTOS.map((part) => [part.className, { part, hash: "built-in", builtAgainst: {} }]));
});
