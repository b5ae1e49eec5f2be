import { increment } from "./steps.js";

export const open = () => ({ run: (items) => Promise.all(items.map(increment)) });
