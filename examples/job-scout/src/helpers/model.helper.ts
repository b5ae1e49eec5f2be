/** The price is made up. A budget needs one to reserve a call's cost, and to count calls to a local server. */
export const MODEL = { model: "moonshotai/kimi-k2.6", price: { inputPerMillion: 1, outputPerMillion: 4 } };
