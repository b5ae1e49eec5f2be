import { Agent, chain, pii, PiiAction, PiiGroup, PiiPolicy, Workflow } from "agboss";
import { replyWith, testWith } from "agboss/testing";
import { expect } from "vitest";
import { TextFinish, TextStart } from "../runtime/components.js";

const BY_KIND = PiiAction.replaceWithKind();

@PiiPolicy({
  name: "all-pii-policy",
  rules: [
    pii(PiiGroup.Contact, BY_KIND),
    pii(PiiGroup.Government, BY_KIND),
    pii(PiiGroup.Financial, BY_KIND),
    pii(PiiGroup.Network, BY_KIND),
    pii(PiiGroup.Credentials, BY_KIND),
  ],
})
export class AllPiiPolicy {}

@Agent({ name: "reader-agent", model: "m", prompt: "Read.", piiPolicies: [AllPiiPolicy] })
export class ReaderAgent {}

@Workflow({ name: "reading", version: "1", flow: [chain(TextStart, ReaderAgent, TextFinish)] })
export class ReadingWorkflow {}

const test = testWith(ReadingWorkflow);

async function sent({ app, mockLlm }, text: string) {
  const model = mockLlm(ReaderAgent).always(replyWith("Read."));
  await app.execute(TextStart, { text });
  return model.requests.at(-1).messages.at(-1).text;
}

const base64 = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
const PEM = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

/** Each value stands between « and ». */
const FOUND = {
  email: [
    "to «o'neil+x@mail.example.co.uk».",
    "'«zoë@bücher.example»'",
    "«ｄａｎａ＠example.com»",
    "«da\u200bna@example.com»",
  ],
  phone: [
    "«+1 (415) 555-2671» 12 times",
    "«+44 (0)20 7946 0958»",
    "«0049 30 901820»",
    "«(415) 555-2671».",
    "«054-1234567»",
    "«06 12 34 56 78»",
  ],
  "postal-code": [
    "«SW1A 1AA»",
    "«K1A 0B1»",
    "«94105-1804»",
    "Oakland, CA «94607»",
    '{"postalCode":"«10115»"}',
  ],
  "us-ssn": ["«536-22-1874»", "SSN: «536221874»"],
  "us-itin": ["«912-70-1234»"],
  "uk-nino": ["«AB 12 34 56 C»"],
  "israeli-id": ["«123456782»"],
  "card-number": [
    "«4111 1111 1111 1111» 12/29",
    "«3782-822463-10005»",
    "[«4111\u00a01111\u00a01111\u00a01111»]",
  ],
  iban: ["«DE89 3704 0044 0532 0130 00» from", "«BE68 5390 0754 7034» from", "«gb82west12345698765432»"],
  "swift-bic": ["«NWBKGB2L»", "BIC: «DEUTDEFF»"],
  "us-ein": ["«12-3456789»"],
  "ip-address": ["«192.168.0.1»:80", "«2001:db8::8a2e:370:7334».", "[«::1»]", "«::ffff:10.0.0.1»"],
  "mac-address": ["«00-1B-63-84-45-E6»"],
  "geo-coordinates": ["«52.5200, -13.4050»", "«40°26'46\"N»", "lat=«52.52»"],
  "api-key": [`«sk-${"a1".repeat(12)}»`, `Bearer «${"x9".repeat(12)}».`],
  jwt: [`«${base64({ alg: "none" })}.${base64({ sub: "1" })}.c2ln»`],
  "private-key": [`«${PEM("BEGIN")}\nQUJD\nREVG\n${PEM("END")}» ok`],
  password: ["my password is «hunter2» ok", '{"password":"«two words»"}', "postgres://app:«s3cret»@db/main"],
};

const LOOKALIKES = [
  ...[
    "4111 1111 1111 1112",
    "DE89370400440532013001",
    "000-12-3456",
    "666-12-3456",
    "536-00-1874",
    "123456783",
  ],
  ...[
    "256.1.1.1",
    "1.2.3.4.5",
    "12:30:45",
    "std::vector",
    "SHIPMENT",
    "2026-01-05T10:00:00Z",
    "05.01.2026 10:30",
  ],
  ...[
    "1767225600000",
    "0.4111111111111111",
    "@dana",
    "order 12345",
    "reset my password please",
    "95.1234, 10.1234",
  ],
];

test("each kind is found, and its look-alikes are left", async ({ app, mockLlm }) => {
  for (const [kind, samples] of Object.entries(FOUND)) {
    for (const sample of samples) {
      expect
        .soft(await sent({ app, mockLlm }, sample.replace(/[«»]/g, "")))
        .toBe(sample.replace(/«.*»/s, `<${kind}>`));
    }
  }
  for (const text of LOOKALIKES) expect.soft(await sent({ app, mockLlm }, text)).toBe(text);
});

test("JSON stays valid, whatever its escapes and numbers", async ({ app, mockLlm }) => {
  const text = String.raw`{"a":"x\ndana\u0040example.com\\","b":[4111111111111111,1],"c":"{\"d\":\"\\t10.0.0.1\"}","e":[52.5201,13.4051]}`;
  expect(JSON.parse(await sent({ app, mockLlm }, text))).toEqual({
    a: "x\n<email>\\",
    b: ["<card-number>", 1],
    c: '{"d":"\\t<ip-address>"}',
    e: ["<geo-coordinates>", "<geo-coordinates>"],
  });
});

const HOSTILE = [
  "+49 30 ",
  "a",
  "4",
  "4444 ",
  "a@",
  "a.",
  "1.",
  "a:",
  "+1 ",
  "0",
  "01 ",
  "\\",
  "[",
  '{"a":',
  "[ ",
  " ",
  "eyJ",
  "sk-",
  "DE89 ",
  "password=",
  "bearer ",
  "ssn",
  "://a:",
  `${PEM("BEGIN")} `,
];

// Work that grew with the square of the length would take hours.
test.for(HOSTILE)("two megabytes of %j end", { timeout: 120_000 }, async (unit, { app, mockLlm }) => {
  const text = `{${unit.repeat(Math.floor(2_000_000 / unit.length))} , dana@example.com`;
  expect((await sent({ app, mockLlm }, text)).slice(-7)).toBe("<email>");
});
