"""A model's reply as each provider writes it, and a conversation as each provider's own SDK holds it."""

import json
from dataclasses import dataclass, field

import anthropic
import openai

from support.service import completion, streamed

EVENTS = {"content-type": "text/event-stream"}
JSON = {"content-type": "application/json"}
SCHEMA = {"type": "object", "properties": {"old_string": {"type": "string"}}}
# It has what looks like a phone, a passport and a handle, as a random one often does.
SIGNATURE = "Eq4B/Ivanov+79123456789/4509123456+mukhina_op/CkYIBxgCKkD0a9zzQ1=="


@dataclass
class Said:
    """What a model says, or what a client hears."""

    text: str = ""
    thinking: str = ""
    calls: list = field(default_factory=list)  # the arguments of each


def cut(text):
    return [text[at : at + 3] for at in range(0, len(text), 3)]


def named_events(events):
    return 200, EVENTS, [f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events]


class Chat:
    """With OpenRouter's signed reasoning, and Gemini's signed calls."""

    route, turns_key = "/v1/chat/completions", "messages"

    def __init__(self, url, key="sk-test", model="m", **settings):
        self.client = openai.OpenAI(base_url=f"{url}/v1", api_key=key, max_retries=0)
        tools = [{"type": "function", "function": {"name": "edit", "parameters": SCHEMA}}]
        self.turns, self.settings = [], {"model": model, "tools": tools, **settings}

    @staticmethod
    def reply(said, stream):
        extra = {"extra_content": {"google": {"thought_signature": SIGNATURE}}}
        calls = [
            {
                "id": f"c{n}",
                "type": "function",
                "function": {"name": "edit", "arguments": json.dumps(one)},
                **extra,
            }
            for n, one in enumerate(said.calls)
        ]
        detail = {"type": "reasoning.text", "index": 0}
        if not stream:
            details = [detail | {"text": said.thinking, "signature": SIGNATURE}] if said.thinking else None
            return completion(
                {"content": said.text, "reasoning_details": details, "tool_calls": calls or None}
            )
        deltas = [{"role": "assistant"}]
        deltas += [{"reasoning_details": [detail | {"text": piece}]} for piece in cut(said.thinking)]
        deltas += [{"reasoning_details": [detail | {"signature": SIGNATURE}]}] * bool(said.thinking)
        deltas += [{"role": "assistant", "content": piece} for piece in cut(said.text)]  # as Ollama does
        for index, call in enumerate(calls):
            deltas.append(
                {"tool_calls": [call | {"index": index, "function": {"name": "edit", "arguments": ""}}]}
            )
            pieces = cut(call["function"]["arguments"])
            deltas += [{"tool_calls": [{"index": index, "function": {"arguments": one}}]} for one in pieces]
        return streamed(deltas)

    def send(self, stream):
        if stream:
            with self.client.chat.completions.stream(messages=self.turns, **self.settings) as events:
                events.until_done()
                message = events.current_completion_snapshot.choices[0].message
        else:
            message = (
                self.client.chat.completions.create(messages=self.turns, **self.settings).choices[0].message
            )
        self.turns.append(turn := message.to_dict())
        self.calls = message.tool_calls or []
        thinking = "".join(detail.get("text", "") for detail in turn.get("reasoning_details") or ())
        return Said(
            message.content or "", thinking, [json.loads(call.function.arguments) for call in self.calls]
        )

    def say(self, text, stream=True):
        self.turns.append({"role": "user", "content": text})
        return self.send(stream)

    def give_results(self, text, stream=True):
        self.turns += [{"role": "tool", "tool_call_id": call.id, "content": text} for call in self.calls]
        return self.send(stream)


class Messages(Chat):
    route = "/v1/messages"

    def __init__(self, url, key="sk-test", model="m", **settings):
        self.client = anthropic.Anthropic(base_url=url, api_key=key, max_retries=0)
        tools = [{"name": "edit", "input_schema": SCHEMA}]
        self.turns, self.settings = [], {"model": model, "tools": tools, "max_tokens": 8, **settings}

    @staticmethod
    def reply(said, stream):
        blocks = [{"type": "thinking", "thinking": said.thinking, "signature": SIGNATURE}] * bool(
            said.thinking
        )
        blocks += [{"type": "text", "text": said.text}] * bool(said.text)
        blocks += [
            {"type": "tool_use", "id": f"c{n}", "name": "edit", "input": one}
            for n, one in enumerate(said.calls)
        ]
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": "m1", "type": "message", "role": "assistant", "model": "m", "usage": usage}
        if not stream:
            return 200, JSON, [json.dumps(message | {"content": blocks, "stop_reason": "end_turn"})]
        events = [{"type": "message_start", "message": message | {"content": []}}, {"type": "ping"}]
        for index, block in enumerate(blocks):
            if (kind := block["type"]) == "tool_use":
                empty = {"input": {}}
                deltas = [
                    {"type": "input_json_delta", "partial_json": one}
                    for one in cut(json.dumps(block["input"]))
                ]
            else:
                empty = dict.fromkeys(block.keys() - {"type"}, "")
                deltas = [{"type": f"{kind}_delta", kind: piece} for piece in cut(block[kind])]
                deltas += [{"type": "signature_delta", "signature": SIGNATURE}] * (kind == "thinking")
            events.append({"type": "content_block_start", "index": index, "content_block": block | empty})
            events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
            events.append({"type": "content_block_stop", "index": index})
        events.append({"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage})
        return named_events([*events, {"type": "message_stop"}])

    def send(self, stream):
        if stream:
            with self.client.messages.stream(messages=self.turns, **self.settings) as events:
                blocks = events.get_final_message().content
        else:
            blocks = self.client.messages.create(messages=self.turns, **self.settings).content
        self.turns.append({"role": "assistant", "content": blocks})
        self.calls = [block for block in blocks if block.type == "tool_use"]
        text, thinking = (
            "".join(getattr(one, kind) for one in blocks if one.type == kind) for kind in ("text", "thinking")
        )
        return Said(text, thinking, [call.input for call in self.calls])

    def give_results(self, text, stream=True):
        return self.say(
            [{"type": "tool_result", "tool_use_id": one.id, "content": text} for one in self.calls], stream
        )


def _item_events(item):
    """The events between an item's first and last."""
    if item["type"] == "function_call":
        stem, text = "response.function_call_arguments", item["arguments"]
        return [
            *({"type": f"{stem}.delta", "delta": one} for one in cut(text)),
            {"type": f"{stem}.done", "arguments": text},
        ]
    if item["type"] == "message":
        part, place = item["content"][0], {"content_index": 0, "logprobs": []}
        part_stem, stem = "response.content_part", "response.output_text"
    else:
        part, place = item["summary"][0], {"summary_index": 0}
        part_stem, stem = "response.reasoning_summary_part", "response.reasoning_summary_text"
    events = [{"type": f"{part_stem}.added", "part": part | {"text": ""}}]
    events += [{"type": f"{stem}.delta", "delta": piece} for piece in cut(part["text"])]
    events += [{"type": f"{stem}.done", "text": part["text"]}, {"type": f"{part_stem}.done", "part": part}]
    return [event | place for event in events]


class Responses(Chat):
    route, turns_key = "/v1/responses", "input"

    def __init__(self, url, key="sk-test", model="m", **settings):
        tools = [{"type": "function", "name": "edit", "parameters": SCHEMA}]
        super().__init__(url, key, model, tools=tools, store=False, **settings)

    @staticmethod
    def reply(said, stream):
        summary = [{"type": "summary_text", "text": said.thinking}]
        content = [{"type": "output_text", "text": said.text, "annotations": []}]
        items = [
            {"type": "reasoning", "id": "rs", "summary": summary, "encrypted_content": SIGNATURE}
        ] * bool(said.thinking)
        items += [{"type": "message", "id": "msg", "role": "assistant", "content": content}] * bool(said.text)
        items += [
            {
                "type": "function_call",
                "id": f"fc{n}",
                "call_id": f"c{n}",
                "name": "edit",
                "arguments": json.dumps(one),
            }
            for n, one in enumerate(said.calls)
        ]
        response = {"id": "r1", "object": "response", "model": "m", "status": "completed", "output": items}
        if not stream:
            return 200, JSON, [json.dumps(response)]
        events = [
            {"type": "response.created", "response": response | {"status": "in_progress", "output": []}}
        ]
        for index, item in enumerate(items):
            empty = {key: type(item[key])() for key in item.keys() & {"summary", "content", "arguments"}}
            events.append({"type": "response.output_item.added", "output_index": index, "item": item | empty})
            events += [event | {"output_index": index, "item_id": item["id"]} for event in _item_events(item)]
            events.append({"type": "response.output_item.done", "output_index": index, "item": item})
        events.append({"type": "response.completed", "response": response})
        return named_events(event | {"sequence_number": number} for number, event in enumerate(events))

    def send(self, stream):
        if stream:
            with self.client.responses.stream(input=self.turns, **self.settings) as flowing:
                events, response = list(flowing), flowing.get_final_response()
            assert [event.sequence_number for event in events] == list(range(len(events)))
            deltas = [event.delta for event in events if event.type == "response.output_text.delta"]
            assert "".join(deltas) == response.output_text
        else:
            response = self.client.responses.create(input=self.turns, **self.settings)
        self.turns += response.output
        self.calls = [item for item in response.output if item.type == "function_call"]
        thinking = "".join(
            part.text for item in response.output if item.type == "reasoning" for part in item.summary
        )
        return Said(response.output_text, thinking, [json.loads(call.arguments) for call in self.calls])

    def give_results(self, text, stream=True):
        self.turns += [
            {"type": "function_call_output", "call_id": one.call_id, "output": text} for one in self.calls
        ]
        return self.send(stream)


DIALECTS = [Chat, Messages, Responses]
