import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { OpenPause, PauseAnswer, Run } from "../api/index.js";
import type { Dtos } from "../form/types.js";
import { ValueForm } from "../form/value-form.js";
import { runPath } from "../net/request.js";
import { useAction } from "../net/use-action.js";
import { moment } from "../ui/format.js";
import { Icon, KindIcon } from "../ui/icon.js";
import { Json } from "../ui/json.js";
import { FailureNotice } from "../ui/notice.js";

interface Props {
  readonly run: Run;
  readonly pause: OpenPause;
  readonly dtos: Dtos;
  readonly onAnswered: () => void;
}

export function PauseCard({ run, pause, dtos, onAnswered }: Props): VNode {
  const { node, tool, args, role, expiresAt, answer: form } = pause;
  const { send, failure, isBusy } = useAction();
  const [reason, setReason] = useState("");
  const [answerer, setAnswerer] = useState("studio");
  const answer = (given: Omit<PauseAnswer, "pauseId">): void => {
    const body: PauseAnswer = {
      ...given,
      pauseId: pause.id,
      answeredBy: role === undefined ? undefined : answerer,
    };
    void send(runPath(run.id, "/answer"), body).then(onAnswered);
  };
  const title = form ? `${tool ?? node} asks` : `Approve ${tool ?? node}?`;
  const notes = [
    tool && `Called by ${node}`,
    role && `For the role ${role}`,
    expiresAt && `Expires ${moment(expiresAt)}`,
  ];
  const signature = role !== undefined && (
    <label class="field">
      <span class="label">Answered by</span>
      <input type="text" value={answerer} onInput={({ currentTarget }) => setAnswerer(currentTarget.value)} />
    </label>
  );
  return (
    <section class="pause" aria-label={title}>
      <div class="heading">
        <KindIcon kind="pause" />
        <div>
          <h2>{title}</h2>
          <p class="hint">{notes.filter(Boolean).join(" · ") || "The run waits for your answer"}</p>
        </div>
      </div>
      <Json value={args} />
      {form ? (
        <ValueForm
          label="Answer"
          type={form}
          dtos={dtos}
          failure={failure}
          onSubmit={(value) => answer({ answer: value })}
        >
          {signature}
          <div class="actions">
            <button type="submit" class="primary" aria-disabled={isBusy}>
              Send answer
            </button>
          </div>
        </ValueForm>
      ) : (
        <>
          {signature}
          {failure && <FailureNotice failure={failure} />}
          <div class="actions">
            <input
              type="text"
              aria-label="Reason"
              placeholder="Reason (optional)"
              value={reason}
              onInput={({ currentTarget }) => setReason(currentTarget.value)}
            />
            <button
              type="button"
              class="danger"
              aria-disabled={isBusy}
              onClick={() => answer({ approved: false, reason: reason || undefined })}
            >
              Reject
            </button>
            <button
              type="button"
              class="primary"
              aria-disabled={isBusy}
              onClick={() => answer({ approved: true, reason: reason || undefined })}
            >
              <Icon name="check" /> Approve
            </button>
          </div>
        </>
      )}
    </section>
  );
}
