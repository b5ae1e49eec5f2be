import { Fragment, type VNode } from "preact";
import { Icon } from "../ui/icon.js";

/** The workflows that lead to the one shown. `onBack` is told how many of them to keep. */
export function Trail({
  names,
  onBack,
}: {
  names: readonly string[];
  onBack: (length: number) => void;
}): VNode {
  return (
    <nav class="trail" aria-label="Nesting">
      {names.slice(0, -1).map((name, index) => (
        <Fragment key={index}>
          <button type="button" class="link" onClick={() => onBack(index + 1)}>
            {name}
          </button>
          <Icon name="chevron" />
        </Fragment>
      ))}
      <h2>{names.at(-1)}</h2>
    </nav>
  );
}
