"""What invoking a runnable comes to: a model, a template, a retriever, an agent, or a pipeline of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agentic_guard.analysis import shapes
from agentic_guard.analysis.provenance import short
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph import templates
from agentic_guard.frameworks.langgraph.runs import INVOKING, Runs, is_ours
from agentic_guard.frameworks.langgraph.tools import Tools
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import (
    UNNAMED,
    Bound,
    Call,
    Function,
    Input,
    Map,
    Operation,
    Symbol,
    Value,
    join,
    named,
)

_MODEL_CLASS = re.compile(
    r"(Azure)?Chat(?!Prompt|Message|Generation)\w+|\w+(Chat|ChatModel|LLM)|init_chat_model|OpenAI|Ollama"
)
_MODEL_VARIABLE = re.compile(r"(\w*_)?(llm|model)(_\w*)?", re.IGNORECASE)
_MODEL_METHODS = frozenset(["bind_tools", "bind_functions", "with_structured_output"])
_FORMATTING = frozenset(["format_messages", "aformat_messages", "format_prompt"])
_SEQUENCES: dict[str, tuple[tuple[int | str, ...], ...]] = {
    "LLMChain": (("prompt",), ("llm",)),
    "create_stuff_documents_chain": ((1, "prompt"), (0, "llm")),
    "RunnableWithMessageHistory": ((0, "runnable"),),
    "RunnableLambda": ((0, "func"),),
    "RunnableParallel": ((0,),),
    "RunnableSequence": tuple((position,) for position in range(6)),
}
"""Runnables that run their arguments, and in which order."""


@dataclass(frozen=True, slots=True)
class Binding:
    """The tools that a model is offered."""

    call: Call

    @property
    def tools(self) -> Value | None:
        return self.call.argument(0, "tools", "functions")


class Runnables:
    def __init__(self, scene: Scene, runs: Runs, tools: Tools) -> None:
        self._scene = scene
        self._runs = runs
        self._tools = tools
        self.bindings: dict[Call, list[Binding]] = {}
        """For each call of a model that has tools."""
        self.tool_runs: dict[Call, None] = {}

    def see(self, call: Call) -> None:
        runnable = call.receiver
        if call.leaf == "format" and "SystemMessagePromptTemplate" in call.name and runnable:
            self._scene.provenance.stands_for(call, templates.render(runnable, named(call.kwargs, spread=call.spread)))
            return
        if _may_be_called(call.callee) and call.leaf not in _MODEL_METHODS and _is_model(call.callee):
            runnable = call.callee  # The old `model(messages)`.
        elif runnable is None or call.leaf not in (*INVOKING, *_FORMATTING, "func", "predict", "apredict"):
            return
        given = call.argument(0, "input", "inputs", "messages") if call.leaf not in _FORMATTING else None
        given = given or named(call.kwargs, spread=call.spread)
        if not self._runs.agents(runnable) and (tools := self._tools.invoked(call)):
            self.tool_runs[call] = None
            for tool in tools:
                if self._scene.classifier.roles(tool).source:
                    self._scene.provenance.stands_for(call, Input(UNNAMED, "source", tool.name, call.site))
        elif (result := self.apply(runnable, given, call)) is not given:
            self._scene.provenance.stands_for(call, result)

    def apply(self, runnable: Value | None, given: Value, call: Call, depth: int = 24) -> Value:
        """The runnable's output. One that is not known passes its input on."""
        results = [self._apply(each, given, call, depth - 1) for each in shapes.narrow(runnable) if depth]
        return join(results) if results else given

    def _apply(self, runnable: Value, given: Value, call: Call, depth: int) -> Value:
        if type(runnable) is Map:
            return named({str(key): self.apply(each, given, call, depth) for key, each in runnable.entries.items()})
        if isinstance(runnable, Function | Bound):
            return self._scene.once(call, runnable, lambda: [given], call.time).result
        if agents := self._runs.agents(runnable):
            for agent in agents:
                self._runs.ran(call, agent, given)
            return join(agent.output for agent in agents)
        if _is_model(runnable):
            return self._model(runnable, given, call)
        for link in _links(runnable):
            if stages := _stages(link):
                for stage in stages:
                    given = self.apply(stage, given, call, depth)
                return given
            if type(link) is not Call:
                continue
            if link.leaf == "as_retriever" or (is_ours(link) and link.leaf.endswith("Retriever")):
                own = self._scene.provenance.is_own_index(link)
                return Input(UNNAMED, "file" if own else "source", short(link), link.site)
            if link.leaf in ("assign", "RunnableParallel") and is_ours(link):
                return named(
                    {k: self.apply(each, given, call, depth) for k, each in link.kwargs.items()}, spread=[given]
                )
            if link.leaf == "create_retrieval_chain":
                found = named({"context": Input(UNNAMED, "source", short(link), link.site)}, spread=[given])
                return named({"answer": self.apply(link.argument(1), found, call, depth)}, spread=[found])
            if link.name == "operator.itemgetter":
                return shapes.at(given, shapes.text_of(link, 0))
            if templates.is_template(link):
                return templates.render(runnable, given)
            if link.wraps and function_of(link):  # `@chain`
                return self.apply(link.wraps, given, call, depth)
        return given

    def _model(self, model: Value, given: Value, call: Call) -> Value:
        links = [link for link in _links(model) if type(link) is Call]
        schema = next((each.argument(0, "schema") for each in links if each.leaf == "with_structured_output"), None)
        if call in self._scene.model_calls:
            self._scene.model_calls[call].given.items.append(given)
        else:
            self._scene.model_call(call, given, annotation=schema)
        for link in links:
            if link.leaf in ("bind_tools", "bind_functions") or (link.leaf == "bind" and Binding(link).tools):
                self.bindings.setdefault(call, []).append(Binding(link))
                break
        return self._scene.model_calls[call].answer

    def templates(self, runnable: Value | None, depth: int = 24) -> Iterator[Value]:
        """The prompt templates in a pipeline."""
        for each in shapes.narrow(runnable) if depth else ():
            for link in _links(each):
                if templates.is_template(link):
                    yield each
                    break
                for stage in _stages(link):
                    yield from self.templates(stage, depth - 1)


def _links(runnable: Value) -> Iterator[Symbol]:
    """The chain that made a runnable. What an invocation returned is not the thing invoked."""
    for link in shapes.chain(getattr(runnable, "base", None) or runnable):
        if type(link) is Call and link.leaf in INVOKING:
            return
        yield link


def _stages(link: Symbol) -> list[Value]:
    if type(link) is Operation and link.operator == "|":
        return list(link.operands)
    if type(link) is Call and link.leaf == "pipe" and link.receiver:
        return [link.receiver, *link.args]
    if type(link) is Call and is_ours(link):
        return [stage for keys in _SEQUENCES.get(link.leaf, ()) if (stage := link.argument(*keys))]
    return []


def _may_be_called(callee: Symbol) -> bool:
    """Whether calling it can be calling a chat model, unlike a cached `load_model` or another library's `model`."""
    return type(callee) is Call and not callee.wraps and (is_ours(callee) or callee.package == UNNAMED)


def _is_model(runnable: Value) -> bool:
    for link in _links(runnable):
        if _stages(link):
            return False
        if type(link) is Call and (
            link.leaf in _MODEL_METHODS or (is_ours(link) and _MODEL_CLASS.fullmatch(link.leaf))
        ):
            return True
        if type(link) is Input and (link.leaf == "BaseChatModel" or _MODEL_CLASS.fullmatch(link.leaf)):
            return link.package.startswith("langchain")
    # Of a model that comes from code we cannot see, only the name is known.
    name = (
        runnable.label if type(runnable) is Input else getattr(runnable, "variable", None) or shapes.last_key(runnable)
    )
    return bool(_MODEL_VARIABLE.fullmatch(str(name)))
