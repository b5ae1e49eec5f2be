import type { ComponentChildren, VNode } from "preact";
import type { Failure } from "../api/index.js";
import { Icon, type IconName } from "./icon.js";
import { Prose } from "./parts.js";

interface NoticeProps {
  readonly tone: "error" | "warning";
  readonly title: string;
  readonly children?: ComponentChildren;
  readonly actions?: ComponentChildren;
}

export function Notice({ tone, title, children, actions }: NoticeProps): VNode {
  return (
    <div class={`notice is-${tone}`} role={tone === "error" ? "alert" : "status"}>
      <Icon name="alert" />
      <div class="notice-text">
        <strong>
          <Prose text={title} />
        </strong>{" "}
        {children}
      </div>
      {actions}
    </div>
  );
}

export function FailureNotice({
  failure,
  children,
}: {
  failure: Failure;
  children?: ComponentChildren;
}): VNode {
  const { code, message, causes = [], location, fix } = failure;
  return (
    <Notice tone="error" title={message} actions={children}>
      {fix && <Prose text={fix} />} {code && <code class="muted">{code}</code>}
      {causes.map((cause, index) => (
        <div key={index}>
          <code>{cause}</code>
        </div>
      ))}
      {location && <code class="muted">at {location}</code>}
    </Notice>
  );
}

export function Empty({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}
