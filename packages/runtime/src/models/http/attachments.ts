import type { Attachment } from "../chat-model.js";
import type { Refuse } from "./settings.js";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const;
const TEXT_TYPE = /^text\/|^application\/(x-)?(json|ndjson|xml|yaml)$|\+(json|xml|yaml)$/;

export type ImageType = (typeof IMAGE_TYPES)[number];
export type Source = { readonly url: string } | { readonly base64: string };

/** A piece of a user's message, in the kinds that every protocol has. */
export type Piece =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "image"; readonly mediaType: ImageType; readonly source: Source }
  | { readonly kind: "pdf"; readonly name: string; readonly source: Source };

/** Each file follows a heading, by which the model can match it to its place in the input. */
export function piecesOf(attachments: readonly Attachment[], refuse: Refuse): Piece[] {
  return attachments.flatMap(({ name, mediaType: given, url, content }): Piece[] => {
    const mediaType = given.toLowerCase();
    const quoted = JSON.stringify(name);
    const heading = `### attachment ${quoted}`;
    const source = content === undefined ? { url: url ?? "" } : { base64: content };
    const image = IMAGE_TYPES.find((type) => type === (mediaType === "image/jpg" ? "image/jpeg" : mediaType));
    if (image) {
      return [
        { kind: "text", text: heading },
        { kind: "image", mediaType: image, source },
      ];
    }
    if (mediaType === "application/pdf") {
      return [
        { kind: "text", text: heading },
        { kind: "pdf", name, source },
      ];
    }
    if (!TEXT_TYPE.test(mediaType)) {
      throw refuse(
        "attachment",
        `the attachment ${quoted} is ${mediaType}, and a model takes only PNG, JPEG, GIF, WebP, PDF and text. Convert it in an action, or keep it out of what the model reads.`,
      );
    }
    if (content === undefined) throw notByUrl(name, "text", refuse);
    const text = textIn(Buffer.from(content, "base64"));
    if (text === undefined) {
      throw refuse(
        "attachment",
        `the attachment ${quoted} is not text in UTF-8 or UTF-16. Convert it to UTF-8.`,
      );
    }
    return [{ kind: "text", text: `${heading}\n${text}` }];
  });
}

export function notByUrl(name: string, what: string, refuse: Refuse): Error {
  return refuse(
    "attachment",
    `the attachment ${JSON.stringify(name)} has a \`url\`, but this provider does not fetch ${what}, and agboss fetches nothing. Give its \`content\` instead.`,
  );
}

function textIn(bytes: Buffer): string | undefined {
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
