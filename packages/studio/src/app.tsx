import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Address, useAddress } from "./address.js";
import type { ProjectState } from "./api/index.js";
import { FlowView } from "./flow/flow-view.js";
import { Header } from "./header.js";
import { HistoryView } from "./history/history-view.js";
import { post } from "./net/request.js";
import { useStream } from "./net/use-stream.js";
import { RunView } from "./run/run-view.js";
import { StartView } from "./run/start-view.js";
import { Empty, FailureNotice, Notice } from "./ui/notice.js";

export function App(): VNode {
  const address = useAddress();
  const [project, setProject] = useState<ProjectState>();
  const isLost = useStream<ProjectState>("/api/project", (states) => setProject(states.at(-1)));
  const [section = "flow"] = address.path;
  const name = project?.name;
  useEffect(() => {
    if (name !== undefined) document.title = `${name} · agboss studio`;
  }, [name]);

  return (
    <div class="app">
      <Header section={section} project={project} isLost={isLost} />
      <div class="banners">
        {isLost && (
          <Notice tone="warning" title="The studio is not answering.">
            This page goes on by itself when <code>agboss studio</code> is back.
          </Notice>
        )}
        {project && !isLost && <Banners project={project} section={section} />}
      </div>
      <main>{project && <View project={project} address={address} />}</main>
    </div>
  );
}

function Banners({ project, section }: { project: ProjectState; section: string }): VNode {
  const { app, failure, problems, built } = project;
  const [dismissed, setDismissed] = useState<number>();
  const isBehind = built && section !== "flow" && problems.some(({ severity }) => severity === "error");
  return (
    <>
      {failure && <FailureNotice failure={failure} />}
      {app.failure && app.status === "down" && (
        <FailureNotice failure={app.failure}>
          <button type="button" onClick={() => void post("/api/restart", {})}>
            Restart the app
          </button>
        </FailureNotice>
      )}
      {app.failure && app.status === "ready" && dismissed !== app.generation && (
        <FailureNotice failure={{ ...app.failure, fix: "The app has been started again." }}>
          <button type="button" onClick={() => setDismissed(app.generation)}>
            Dismiss
          </button>
        </FailureNotice>
      )}
      {isBehind && (
        <Notice tone="warning" title="The project has errors.">
          Runs use its last good build. <a href="#/flow">See the errors</a>
        </Notice>
      )}
    </>
  );
}

function View({ project, address }: { project: ProjectState; address: Address }): VNode {
  const { built, isBuilding, app } = project;
  const [section, ...rest] = address.path;
  if (section !== "start" && section !== "runs") {
    return <FlowView project={project} trail={rest} query={address.query} />;
  }
  if (!built) {
    return isBuilding ? (
      <Empty icon="spinner" title="Building the project…" />
    ) : (
      <Empty icon="alert" title="The project does not build">
        Runs need one good build. <a href="#/flow">See the errors</a>
      </Empty>
    );
  }
  if (section === "start") return <StartView model={built} query={address.query} />;
  const [id] = rest;
  return id === undefined ? (
    <HistoryView query={address.query} generation={app.generation} />
  ) : (
    <RunView key={id} id={id} model={built} generation={app.generation} />
  );
}
