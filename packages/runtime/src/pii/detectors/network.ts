import { isIPv4, isIPv6 } from "node:net";
import { anyOf, matching } from "./patterns.js";

export const ipAddress = anyOf(
  matching(/(?<!\d\.?)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)/g, isIPv4),
  // Without a digit, it is more likely a name in a program, such as `add::face`.
  matching(
    /(?<!\w)(?:[\da-f]{1,4}|(?=::))(?:::?[\da-f]{1,4}){0,7}(?:(?:\.\d{1,3}){3}|::)?(?!\w)(?<=[\da-f:])/gi,
    (value) => value.length > 2 && /\d/.test(value) && isIPv6(value),
  ),
);

export const macAddress = matching(
  /\b(?:[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2}){4}|[\da-f]{4}\.[\da-f]{4}\.[\da-f]{4})\b/gi,
);

export const geoCoordinates = anyOf(
  matching(/(?<![\d.])-?\d{1,2}\.\d{4,15}°?(?: ?[NS])?, ?-?\d{1,3}\.\d{4,15}°?(?: ?[EW]\b)?/g, (value) => {
    const [latitude = 0, longitude = 0] = value.split(",").map((part) => Math.abs(parseFloat(part)));
    return latitude <= 90 && longitude <= 180;
  }),
  matching(/\b\d{1,3}° ?\d{1,2}['′] ?(?:\d{1,2}(?:\.\d{1,6})?["″] ?)?[NSEW]\b/g),
  matching(/\b(?:lat|latitude|lng|lon|longitude)[\s"':=]{1,6}(-?\d{1,3}\.\d{2,20})/dgi),
);
