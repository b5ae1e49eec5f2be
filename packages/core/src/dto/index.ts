export { decimalStringFormat, type Format, FORMATS } from "./formats.js";
export { fieldsSchemaOf, jsonSchemaOf, listSchemaOf, shapeSchemaOf, typeOfShape } from "./json-schema.js";
export { ruleHolds, ruleText } from "./rules.js";
export { SEARCH_QUERY, SEARCH_RESULTS } from "./search.js";
export { STANDARD_DTOS, standardDto } from "./standard.js";
export { choicesText, formatPath, type PathSegment } from "./wording.js";
