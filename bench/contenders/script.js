// What every agent is told, and what its scripted model says: it asks for the tool, and then reports the result.
export const PROMPT = "You add numbers.";
export const TOOL = { name: "add-tool", description: "Adds two numbers" };
export const ARGUMENTS = '{"a":2,"b":3}';
export const answerFor = ({ sum }) => `The sum is ${sum}`;
