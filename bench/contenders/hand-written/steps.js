export const increment = async ({ count }) => ({ count: count + 1 });
export const add = async ({ a, b }) => ({ sum: a + b });
