import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ProjectState } from "./api/index.js";
import { counted } from "./ui/format.js";
import { Icon, type IconName } from "./ui/icon.js";

const SECTIONS: readonly (readonly [section: string, label: string, icon: IconName])[] = [
  ["flow", "Flow", "workflow"],
  ["start", "Run", "start"],
  ["runs", "History", "history"],
];

interface Props {
  readonly section: string;
  readonly project: ProjectState | undefined;
  readonly isLost: boolean;
}

export function Header({ section, project, isLost }: Props): VNode {
  const [tone, text] = isLost ? ["failed", "Disconnected"] : healthOf(project);
  return (
    <header class="header">
      <img src="/icon.svg" alt="" width="22" height="22" />
      <h1>
        agboss <span>studio</span>
      </h1>
      <span class="project">{project?.name}</span>
      <nav aria-label="Views">
        {SECTIONS.map(([name, label, icon]) => (
          <a key={name} href={`#/${name}`} aria-current={name === section ? "page" : undefined}>
            <Icon name={icon} />
            {label}
          </a>
        ))}
      </nav>
      <span class={`health is-${tone}`} role="status" aria-label="Build">
        {text}
      </span>
      <ThemeButton />
    </header>
  );
}

function healthOf(project: ProjectState | undefined): readonly [tone: string, text: string] {
  if (!project || project.isBuilding) return ["running", "Building…"];
  const { problems, failure, app } = project;
  const errors = problems.filter(({ severity }) => severity === "error").length;
  if (errors > 0) return ["failed", counted(errors, "error")];
  if (failure) return ["failed", "Not built"];
  if (app.status !== "ready") {
    return app.status === "down" ? ["failed", "App is down"] : ["running", "Starting…"];
  }
  return problems.length > 0 ? ["paused", counted(problems.length, "warning")] : ["finished", "Up to date"];
}

/** The system's scheme holds until this is pressed. */
function ThemeButton(): VNode {
  const [theme, setTheme] = useState(localStorage.getItem("theme"));
  useLayoutEffect(() => {
    if (theme === null) return;
    document.documentElement.dataset.theme = theme;
    localStorage.setItem("theme", theme);
  }, [theme]);
  const isDark = (): boolean =>
    theme === null ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  return (
    <button
      type="button"
      class="quiet square"
      aria-label="Switch between light and dark"
      title="Light or dark"
      onClick={() => setTheme(isDark() ? "light" : "dark")}
    >
      <Icon name="theme" />
    </button>
  );
}
