import { type ChatRequest, ModelProvider, type ProviderReply } from "agboss/models";

/** A script in place of a language model, so that the example needs no key. */
@ModelProvider({ name: "scripted-model-provider", serves: ["scripted"] })
export class ScriptedModelProvider {
  chat({ messages }: ChatRequest): ProviderReply {
    const last = messages.at(-1);
    if (last?.role === "tool") {
      return { text: last.isError ? "Nothing was refunded." : `Refunded: ${last.text}` };
    }
    const orderId = last?.text.match(/\b[A-Z]-\d+\b/)?.[0];
    if (orderId === undefined) return { text: "Which order? Its id looks like A-1042." };
    const id = `call-${messages.length}`;
    return { calls: [{ id, name: "refund-tool", arguments: JSON.stringify({ orderId }) }] };
  }
}
