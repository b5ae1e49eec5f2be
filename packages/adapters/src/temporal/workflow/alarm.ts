import type { Report } from "@agboss/core";
import { CancellationScope, sleep } from "@temporalio/workflow";

/** The one timer of a run, set for its earliest deadline. */
export class Alarm {
  private set: { readonly at: number; readonly scope: CancellationScope } | undefined;

  constructor(private readonly ring: () => void) {}

  setTo(deadline: Report["deadline"]): void {
    if (deadline?.at === this.set?.at) return;
    this.set?.scope.cancel();
    const set = (this.set = deadline && { at: deadline.at, scope: new CancellationScope() });
    set?.scope
      .run(() => sleep(Math.max(1, Math.ceil(deadline?.inMs ?? 0))))
      .then(
        () => {
          if (this.set === set) this.set = undefined;
          this.ring();
        },
        () => undefined,
      );
  }
}
