import { anyOf, type Detector, matching } from "./patterns.js";

export const apiKey = anyOf(
  matching(
    /(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|hf_|npm_)[\w-]{16,512}/g,
    (value) => /[\dA-Z]/.test(value),
  ),
  matching(/\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g),
  matching(
    /(?:bearer|api[ _-]?key|access[ _-]?(?:key|token)|client[ _-]?secret)(?: is)?[\s"':=]{1,6}([\w+/~-][\w+/~.-]{14,4094}[\w+/~-]={0,2})/dgi,
    (value) => /\d/.test(value),
  ),
);

export const jwt = matching(/(?<![\w-])eyJ[\w-]{8,4096}\.[\w-]{2,65536}\.[\w-]{0,4096}/g, (value) =>
  Buffer.from(value.slice(0, value.indexOf(".")), "base64url").includes('"alg"'),
);

/** A key that has lost its last line runs as far as its characters do. */
export const privateKey: Detector = matching(
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\w\s+/=:,.()]|-(?!----)){0,16384}(?:-----END [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?/g,
);

/** What follows a word that names it, and the password in a URL. */
export const password = anyOf(
  matching(
    /(?:pass(?:word|wd|phrase|code)|\bpwd)(?:["']? {0,3}[:=]| is:?) {0,3}(?:"([^"\n]{1,256})"|'([^'\n]{1,256})'|(?!null\b|true\b|false\b)([^\s"'{[][^\s"]{0,255}))/dgi,
    (value) => value !== "***",
  ),
  matching(/:\/\/[^\s:/@"]{0,128}:([^\s/@"]{1,256})@/dg),
);
