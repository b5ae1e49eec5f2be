import {
  Action,
  Agent,
  chain,
  Injectable,
  pii,
  PiiAction,
  PiiGroup,
  PiiKind,
  PiiPolicy,
  TerminalUserChannel,
  Tool,
  Workflow,
  WorkflowStart,
} from "agboss";
import {
  AddressDto,
  DateOnly,
  DateRangeDto,
  Email,
  Flag,
  Integer,
  ListOf,
  Nested,
  OneOf,
  PersonNameDto,
  RecordOf,
  Text,
  Uuid,
  WorkflowFinishTextDto,
} from "agboss/dto";
import { callTool, rawReply, replyWith, testWith } from "agboss/testing";
import { kilobytes } from "agboss/units";
import { describe, expect, vi } from "vitest";
import { Done, Go } from "../sagas/components.js";
import { recorded } from "./files.js";

export class PatientDto {
  @Text({ sensitive: true }) fullName!: string;
  @Email({ sensitive: true }) email!: string;
  @Text({ sensitive: true, pattern: /^ACC-[0-3]{6}$/ }) account!: string;
  @Integer({ sensitive: true, min: 60000, max: 70000 }) salary!: number;
  @DateOnly({ sensitive: true }) born!: string;
  @Uuid({ sensitive: true }) policy!: string;
  @OneOf({ sensitive: true, values: ["none", "diabetes"] }) condition!: "none" | "diabetes";
  @Flag({ sensitive: true }) smokes!: boolean;
  @Nested(AddressDto, { sensitive: true }) address!: AddressDto;
  @Nested(DateRangeDto, { sensitive: true }) stay!: DateRangeDto;
  @ListOf(Text, { sensitive: true }) allergies!: string[];
  @RecordOf(PersonNameDto, { sensitive: true }) kin!: Record<string, PersonNameDto>;
  @Text() note!: string;
}
export class LoginDto {
  @Text() user!: string;
  @Text({ sensitive: true }) passcode!: string;
}

const PATIENT = {
  fullName: "Zoë Quillfeather",
  email: "zq@clinic.test",
  account: "ACC-301122",
  salary: 64321,
  born: "1971-04-23",
  policy: "7c9e6679-7425-40de-944b-e07fc1f90ae7",
  condition: "diabetes",
  smokes: true,
  address: { street: "9 Larkspur Lane", city: "Ōtautahi", country: "NZ" },
  stay: { from: "2029-05-01", to: "2029-05-09" },
  allergies: ["penicillin", 'the "red" dye'],
  kin: { stepmother: { given: "Marguerite" } },
  note: "Card 4012 8888 8888 1881, badge xB-123456, or write to kin@family.test",
};
const SECRETS = [
  ...[
    "zoë",
    "quillfeather",
    "zq@clinic",
    "zq%40clinic",
    "301122",
    "64321",
    "1971-04-23",
    "7c9e6679",
    "diabetes",
  ],
  ...[
    "larkspur",
    "ōtautahi",
    '"nz"',
    "2029-05",
    "penicillin",
    "red\\",
    "4012",
    "123456",
    "kin@family",
    "help@ward",
  ],
  ...["hunter-two", "swordfish", "opensesame", "tr0ub4", "stepmother", "marguerite"],
];

@PiiPolicy({
  name: "contact-pii-policy",
  rules: [
    pii(PiiGroup.Contact, PiiAction.replaceWithKind()),
    pii(PiiKind.CardNumber, PiiAction.replacePart({ keepLast: 4 })),
  ],
})
export class Contacts {}
@PiiPolicy({ name: "badge-pii-policy", action: PiiAction.replaceWithKind() })
export class Badges {
  findMatches(text: string) {
    return [...text.matchAll(/B-\d{6}/g)].map(({ index }) => ({ start: index, end: index + 8 }));
  }
}

@Injectable()
export class Vault {
  passcode() {
    return "hunter-two";
  }
}

@WorkflowStart({ name: "admit", input: PatientDto })
export class Admit {}

@Action({ name: "sign-in", input: { patient: PatientDto }, output: LoginDto, deps: [Vault] })
export class SignIn {
  constructor(private readonly vault: Vault) {}
  execute({ patient }) {
    return { user: patient.value.email, passcode: this.vault.passcode() };
  }
}

@Tool({
  name: "unlock",
  description: "Unlocks",
  input: LoginDto,
  output: LoginDto,
  channel: TerminalUserChannel,
})
export class Unlock {
  run({ user }: LoginDto) {
    return { user, passcode: "swordfish" };
  }
}
@Tool({
  name: "dump",
  description: "Dumps",
  input: LoginDto,
  output: LoginDto,
  maxResultSize: kilobytes(1 / 32),
})
export class Dump {
  run() {
    return { user: "a", passcode: "tr0ub4dor-and-three" };
  }
}

@Agent({ name: "nurse", model: "test/chat", prompt: "Help.", tools: [Unlock, Dump] })
export class Nurse {}

@Action({ name: "letter", input: { patient: PatientDto }, output: WorkflowFinishTextDto })
export class Letter {
  execute({ patient: { value } }) {
    const { fullName, email, salary, condition, note } = value;
    const link = `?to=${encodeURIComponent(email)}`;
    return {
      text: `Dear ${fullName.split(" ")[0]}: ${fullName.toUpperCase()}, ${salary}, ${condition}, ${link}. ${note}. Ask help@ward.test.`,
    };
  }
}

@Workflow({
  name: "ward",
  version: "1",
  providers: [Vault],
  piiPolicies: [Contacts, Badges],
  flow: [chain(Admit, SignIn, Nurse, Letter, Done)],
})
export class Ward {}

function expectMasked(text: string) {
  expect(SECRETS.filter((secret) => text.toLowerCase().includes(secret))).toEqual([]);
}

describe("a recording of sensitive data", () => {
  const test = testWith(Ward);

  test("holds none of it, wherever it was echoed, and still replays", async ({
    app,
    mockLlm,
    mockOf,
    replayFrom,
  }) => {
    mockLlm(Nurse).thenReturn(
      rawReply({
        text: "Ms Quillfeather",
        calls: [{ name: "dump", arguments: '{"passcode":"opensesame","extra":1' }],
      }),
      [
        callTool(Unlock, { user: "zq@clinic.test", passcode: "hunter-two" }),
        callTool(Dump, { user: "a", passcode: "71" }),
      ],
      replyWith(
        'ZOË QUILLFEATHER of Ōtautahi, born 1971-04-23, has diabetes. No penicillin or the "red" dye. Use swordfish. 4012888888881881.',
      ),
    );
    const paused = await app.execute(Admit, PATIENT, {
      owner: "zq@clinic.test",
      metadata: { for: "ACC-301122" },
    });
    const result = await app.resume(
      paused.thread,
      { approved: true, reason: "kin@family.test agreed" },
      { owner: "zq@clinic.test" },
    );
    const { text, recording, file } = await recorded(app, result);
    expectMasked(text);
    expect(text).not.toContain('"71"');
    expect(recording.run.input).toMatchObject({
      smokes: false,
      email: recording.run.owner,
      note: expect.stringContaining("Card 4"),
    });
    await replayFrom(file);

    // What a step fetches for itself is not known to the recording, but what it was given is.
    mockOf(Vault).passcode.mockReturnValueOnce("a fake's");
    await replayFrom(file);
    mockOf(SignIn).execute.mockReturnValueOnce({ user: "other@example.com", passcode: "hunter-two" });
    await expect(replayFrom(file)).rejects.toThrow(/"sign-in": it gives another output.\n {2}output.user/);
    mockOf(Letter).execute.mockReturnValueOnce({ text: recording.end.output.text.replace("Ask", "Call") });
    await expect(replayFrom(file)).rejects.toThrow('"letter": it gives another output');
  });

  test("holds none of it in an error", async ({ app, mockOf, replayFrom }) => {
    mockOf(SignIn).execute.mockImplementation(({ patient }) => {
      throw new Error(`No account ${patient.value.account} in ${JSON.stringify(patient.value)}`);
    });
    const { text, file } = await recorded(app, await app.execute(Admit, PATIENT).catch((error) => error));
    expectMasked(text);
    expect(await replayFrom(file)).toMatchObject({ status: "failed" });
  });
});

@PiiPolicy({
  name: "name-pii-policy",
  rules: [pii(PiiKind.PersonName, PiiAction.replaceWithKind())],
  detectWithModel: "test/chat",
})
export class Names {}
@Agent({ name: "host", model: "test/chat", prompt: "Greet." })
export class Host {}
@Workflow({ name: "lobby", version: "1", piiPolicies: [Names], flow: [chain(Go, Host, Done)] })
export class Lobby {}

testWith(Lobby)(
  "a recording masks what a model found, and what only an earlier turn shows to be sensitive",
  async ({ app, mockLlm, replayFrom }) => {
    const warn = vi.spyOn(process, "emitWarning").mockReturnValue();
    mockLlm(Names).always(replyWith([{ kind: PiiKind.PersonName, text: "Ines Okonkwo" }]));
    mockLlm(Host).always(replyWith("Welcome, Ines Okonkwo, says quietfox."));
    await app.execute(Go, { text: "Hello", author: "quietfox" }, { thread: "t" });
    const { text, file } = await recorded(
      app,
      await app.execute(Go, { text: "I am Ines Okonkwo" }, { thread: "t" }),
    );
    expect(text).not.toMatch(/Ines|Okonkwo|quietfox/);
    expect(warn).toHaveBeenCalledWith(
      expect.stringContaining("Only a model finds person-name"),
      "AgbossWarning",
    );
    warn.mockRestore();
    await replayFrom(file);
  },
);
