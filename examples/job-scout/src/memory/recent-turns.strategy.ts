import { Injectable } from "agboss";
import { SlidingWindowStrategy } from "agboss/memory";

/** Advice seldom needs more than the last two turns. */
@Injectable()
export class RecentTurnsStrategy extends SlidingWindowStrategy {
  constructor() {
    super({ turns: 2 });
  }
}
