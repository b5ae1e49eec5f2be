export { days, hours, kilobytes, milliseconds, minutes, seconds, usd } from "../units/units.js";
export type { ByteSize, Duration, Usd } from "../units/units.js";
