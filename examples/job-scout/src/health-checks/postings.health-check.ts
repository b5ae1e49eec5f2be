import { HealthCheck, type HealthCheckHandler, HealthCheckResult } from "agboss";
import { seconds } from "agboss/units";
import { PostingsRepository } from "../services/postings.repository.js";

@HealthCheck({ name: "postings-health-check", timeout: seconds(2), deps: [PostingsRepository] })
export class PostingsHealthCheck implements HealthCheckHandler {
  constructor(private readonly postingsRepository: PostingsRepository) {}

  async check(): Promise<HealthCheckResult> {
    const ids = await this.postingsRepository.ids();
    return ids.length > 0
      ? HealthCheckResult.healthy()
      : HealthCheckResult.degraded({ reason: "There are no postings." });
  }
}
