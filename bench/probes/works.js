// The input of each kind of work, and the check of its output.
const QUESTION = "What is 2 + 3?";
const ANSWER = "The sum is 5";

/** What the scripted server streams after the sum, to make 20 pieces of text in all. */
export const MORE_WORDS = Array.from({ length: 19 }, (_unused, index) => ` word${index}`);
const STREAMED_ANSWER = ANSWER + MORE_WORDS.join("");

/** 10,000 characters that do not compress. */
const randomText = () => Buffer.from(crypto.getRandomValues(new Uint8Array(7500))).toString("base64");

export const WORKS = {
  chain({ size, hasText }) {
    const input = hasText ? { count: 0, text: randomText() } : { count: 0 };
    const expected = size + (input.text?.length ?? 0);
    return { input, isRight: (output) => output?.count === expected };
  },
  items: ({ size }) => ({
    input: Array.from({ length: size }, (_unused, count) => ({ count })),
    isRight: (output) => output?.length === size && output.every(({ count }, index) => count === index + 1),
  }),
  question: () => ({ input: QUESTION, isRight: (output) => output === ANSWER }),
  streamedQuestion: () => ({ input: QUESTION, isRight: (output) => output === STREAMED_ANSWER }),
  turns: ({ size }) => ({
    input: Array(size).fill(QUESTION),
    isRight: (output) => output.length === size && output.every((answer) => answer === ANSWER),
  }),
};
