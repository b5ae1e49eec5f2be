import { increment } from "./steps.js";

export const open = ({ size }) => ({
  async run(value) {
    for (let step = 0; step < size; step++) value = await increment(value);
    return value;
  },
});
