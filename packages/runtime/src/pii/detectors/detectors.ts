import type { PiiPatternKind } from "@agboss/core";
import { email, phone, postalCode } from "./contact.js";
import { apiKey, jwt, password, privateKey } from "./credentials.js";
import { cardNumber, iban, swiftBic, usEin } from "./financial.js";
import { israeliId, ukNino, usItin, usSsn } from "./government.js";
import { geoCoordinates, ipAddress, macAddress } from "./network.js";
import type { Detector } from "./patterns.js";

/** The surer come first: of two that find the same text, the earlier names it. */
export const DETECTORS: Readonly<Record<PiiPatternKind, Detector>> = {
  "private-key": privateKey,
  jwt,
  "api-key": apiKey,
  email,
  iban,
  "card-number": cardNumber,
  "us-ssn": usSsn,
  "us-itin": usItin,
  "uk-nino": ukNino,
  "israeli-id": israeliId,
  "us-ein": usEin,
  "mac-address": macAddress,
  "ip-address": ipAddress,
  "geo-coordinates": geoCoordinates,
  "swift-bic": swiftBic,
  "postal-code": postalCode,
  phone,
  password,
};
