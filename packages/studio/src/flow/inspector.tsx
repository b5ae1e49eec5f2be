import type { VNode } from "preact";
import { hrefOf } from "../address.js";
import type { Flow, GraphNode, Model, Start, Tool } from "../api/index.js";
import { Icon, type IconName, KindIcon } from "../ui/icon.js";
import { Copyable, Facts, placeText, Section } from "../ui/parts.js";
import { Schema } from "./schema.js";

const LEGEND = [
  ["next", "Goes on, by a route or a case if it has a label"],
  ["error", "Handles an error"],
  ["undo", "Undoes the step"],
] as const;

export function FlowInspector({ model, flow }: { model: Model; flow: Flow }): VNode {
  const { name, version, description, bounds, place } = flow;
  const starts = model.starts.filter(({ workflow }) => workflow === name);
  return (
    <>
      <Heading
        icon="workflow"
        title={name}
        subtitle={`workflow · version ${version}`}
        description={description}
      />
      <Section title="About">
        <Facts
          facts={[
            ["One run", bounds],
            ["Source", place && <Copyable key="place" text={placeText(place)} />],
          ]}
        />
      </Section>
      {starts.length > 0 && (
        <Section title="Starts">
          {starts.map((start) => (
            <a key={start.node} class="card start-link" href={startHref(start)}>
              <KindIcon kind="start" />
              <span>
                <strong>{start.node}</strong>
                <span class="hint">{start.description}</span>
              </span>
              <Icon name="chevron" />
            </a>
          ))}
        </Section>
      )}
      <Section title="Edges">
        {LEGEND.map(([kind, text]) => (
          <p key={kind} class={`legend legend-${kind}`}>
            {text}
          </p>
        ))}
      </Section>
      <p class="section hint">Select a node to see its prompt, its data and its tools.</p>
    </>
  );
}

interface NodeProps {
  readonly model: Model;
  readonly flow: Flow;
  readonly node: GraphNode;
  readonly onSelect: (node: string) => void;
  readonly onOpen: (workflow: string) => void;
}

export function NodeInspector({ model, flow, node, onSelect, onOpen }: NodeProps): VNode {
  const { dtos } = model;
  const { workflow, prompt, routes, inputs, outputs, tools, facts, place, mention } = node;
  const start = model.starts.find((one) => one.workflow === flow.name && one.node === node.name);
  const ways = flow.edges.filter(({ from }) => from === node.name);
  const link = (name: string): VNode => (
    <button key={name} type="button" class="chip" onClick={() => onSelect(name)}>
      {flow.nodes.find((one) => one.name === name)?.title ?? name}
    </button>
  );
  return (
    <>
      <Heading
        icon={node.isUndo ? "undo" : node.kind}
        title={node.title}
        subtitle={[node.caption, node.className].filter(Boolean).join(" · ")}
        description={node.description}
      />
      {(start ?? workflow) && (
        <div class="section actions">
          {start && (
            <a class="button primary" href={startHref(start)}>
              <Icon name="start" /> Run from here
            </a>
          )}
          {workflow && (
            <button type="button" onClick={() => onOpen(workflow)}>
              <Icon name="workflow" /> Open {workflow}
            </button>
          )}
        </div>
      )}
      {(place ?? mention) && (
        <Section title="Source">
          <Facts
            facts={[
              ["Class", place && <Copyable key="place" text={placeText(place)} />],
              ["In the flow", mention && <Copyable key="mention" text={placeText(mention)} />],
            ]}
          />
        </Section>
      )}
      {prompt && (
        <Section title="Prompt">
          <Prompt text={prompt} />
        </Section>
      )}
      {routes && (
        <Section title="Routes">
          {routes.map(({ name, prompt }) => (
            <div key={name} class="card">
              <strong>{name}</strong>
              {prompt && <p class="hint">{prompt}</p>}
            </div>
          ))}
        </Section>
      )}
      {inputs.length > 0 && (
        <Section title="Reads">
          {inputs.map(({ field, label, optional, producers, dtos: ids }, index) => (
            <div key={index} class="card">
              <code class="card-title">
                {field && `${field}${optional ? "?" : ""}: `}
                <span class="type">{label}</span>
              </code>
              <Schema ids={ids} dtos={dtos} />
              <p class="chips">
                {producers.length > 0 ? ["from", ...producers.map(link)] : "Nothing gives it."}
              </p>
            </div>
          ))}
        </Section>
      )}
      {outputs.length > 0 && (
        <Section title="Gives">
          {outputs.map(({ label, dtos: ids }) => (
            <div key={label} class="card">
              <code class="card-title type">{label}</code>
              <Schema ids={ids} dtos={dtos} />
            </div>
          ))}
        </Section>
      )}
      {tools.length > 0 && (
        <Section title="Tools">
          {tools.map((tool) => (
            <ToolCard key={tool.name} tool={tool} dtos={dtos} />
          ))}
        </Section>
      )}
      {facts.length > 0 && (
        <Section title="Also">
          <Facts facts={facts} />
        </Section>
      )}
      {ways.length > 0 && (
        <Section title="Leads to">
          {ways.map(({ to, kind, label, route }, index) => (
            <p key={index} class="chips">
              {link(to)} {kind === "error" ? `on ${label}` : route !== to && label}
            </p>
          ))}
        </Section>
      )}
    </>
  );
}

function Heading(props: {
  icon: IconName;
  title: string;
  subtitle: string;
  description: string | undefined;
}): VNode {
  return (
    <div class="section">
      <div class="heading">
        <KindIcon kind={props.icon} />
        <div>
          <h2>{props.title}</h2>
          <p class="hint">{props.subtitle}</p>
        </div>
      </div>
      {props.description && <p>{props.description}</p>}
    </div>
  );
}

function Prompt({ text }: { text: string }): VNode {
  return (
    <pre class="code prompt">
      {text
        .split(/(\{\{[^{}]*\}\})/)
        .map((piece, index) => (index % 2 === 0 ? piece : <mark key={index}>{piece}</mark>))}
    </pre>
  );
}

function ToolCard({ tool, dtos }: { tool: Tool; dtos: Model["dtos"] }): VNode {
  return (
    <details class="card">
      <summary>
        <Icon name="chevron" />
        <span>
          <strong>{tool.name}</strong>
          <span class="hint">{tool.description}</span>
          {tool.note && <span class="tag">{tool.note}</span>}
        </span>
      </summary>
      <code class="card-title">
        takes <span class="type">{tool.input.label}</span>
      </code>
      <Schema ids={tool.input.dtos} dtos={dtos} />
      <code class="card-title">
        gives <span class="type">{tool.output.label}</span>
      </code>
      <Schema ids={tool.output.dtos} dtos={dtos} />
      {tool.place && <Copyable text={placeText(tool.place)} />}
    </details>
  );
}

export function startHref({ workflow, node }: Start): string {
  return hrefOf(["start"], { workflow, node });
}
