// A target takes a filled row, and gives its words, and what was `measured` if that is known.
import { NAMES } from "../harness/contenders.js";
import { figure } from "./figures.js";

export const ahead =
  (times, word = "faster") =>
  ({ best, lead }) => ({
    target: `${times} times ${word} than the best peer`,
    ...(best && { measured: `${figure(lead)} times, against ${NAMES[best]}`, isReached: lead >= times }),
  });

/** Without a contender, against the best peer. */
export const within =
  (times, contender, name = "the best peer") =>
  ({ cells, best }) => {
    const target = times === 1 ? `no more than ${name}` : `at most ${times} times ${name}`;
    const [ours, theirs] = [cells.get("agboss"), cells.get(contender ?? best)];
    if (!ours || !theirs) return { target };
    const ratio = ours.median / theirs.median;
    return {
      target,
      measured: `${figure(ratio)} times ${contender ? name : NAMES[best]}`,
      isReached: ratio <= times,
    };
  };

export const under =
  (limit) =>
  ({ cells, unit }) => {
    const ours = cells.get("agboss");
    return {
      target: `under ${limit} ${unit}`,
      ...(ours && { measured: `${figure(ours.median)} ${unit}`, isReached: ours.median < limit }),
    };
  };
