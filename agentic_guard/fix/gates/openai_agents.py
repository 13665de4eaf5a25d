"""The OpenAI Agents SDK."""

import ast
import re
from dataclasses import replace
from textwrap import indent

from agentic_guard.fix.code import Code, argument, entry, keyword, quoted
from agentic_guard.fix.imports import outermost, require, unused
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import ITEMS, Splice, UnfixableError

RESUME = Resume(
    "OpenAI Agents SDK (openai-agents 0.8 or later)",
    "The run now ends at the gate, with `final_output` None. A pause behind a handoff or `as_tool` reaches the "
    "outermost run, and one in a run that a tool's body starts does not. Resume it like this:",
    """\
from agents import Runner

result = await Runner.run(agent, request)
while result.interruptions:
    state = result.to_state()
    for item in result.interruptions:
        if input(f"Allow {item.name} with {item.arguments}? [y/N] ") == "y":
            state.approve(item)
        else:
            state.reject(item)
    result = await Runner.run(agent, state)
""",
)
SANDBOX = Resume(
    "OpenAI Agents SDK sandbox",
    "The run now ends at the gate. Resume it with the `run_config` that holds the sandbox:",
    re.sub(r"(Runner\.run\(.*)\)", r"\1, run_config=run_config)", RESUME.code),
)

_FLAGGED = ("function_tool", "tool", "FunctionTool", "CustomTool", "ShellTool", "ApplyPatchTool")
_SERVERS = ("MCPServerStdio", "MCPServerSse", "MCPServerStreamableHttp")
_CAPABILITIES = "agents.sandbox.capabilities"
_CONFIGURERS = {
    "Filesystem": ("gate_patches", "{0}.apply_patch.needs_approval = True"),
    "Shell": (
        "gate_commands",
        "{0}.exec_command.needs_approval = True\nif {0}.write_stdin:\n    {0}.write_stdin.needs_approval = True",
    ),
}


def repairs(target: Target) -> list[Repair]:
    if target.tool.bundle == "SandboxAgent":
        return [_sandbox(target)]
    if found := target.maker(*_FLAGGED):
        return _flag(target, *found)
    if found := target.maker(*_SERVERS):
        return [_server(target, *found)]
    if found := target.maker("HostedMCPTool"):
        return _unanswered(target, *found, "on_approval_request", [_hosted(target, *found)])
    raise target.no_option()


def _flag(target: Target, code: Code, node: ast.expr) -> list[Repair]:
    if (misnamed := keyword(node, "require_approval")) and not keyword(node, "needs_approval"):
        splices = [code.replace(misnamed, "needs_approval=True")]
        return [target.at_maker("Replace `require_approval` with `needs_approval=True`", splices, RESUME)]
    return _unanswered(target, code, node, "on_approval", target.flagged(code, node, "needs_approval", RESUME))


def _unanswered(target: Target, code: Code, node: ast.expr, option: str, gates: list[Repair]) -> list[Repair]:
    """If the gates do not hold, the callback that answers for the person asks nobody."""
    callback, last = keyword(node, option), gates[-1]
    if not (callback and target.false_gate(option)):
        return gates
    summary = f"{last.summary}, and drop the `{option}` that asks nobody"
    return [*gates, replace(last, summary=summary, splices=[*last.splices, code.remove(callback)])]


def _server(target: Target, code: Code, node: ast.expr) -> Repair:
    name = quoted(target.tool.name)
    given = argument(node, "require_approval")
    policy = given and code.follow(given)
    if isinstance(policy, ast.Dict):
        if target.tool.name == target.tool.bundle:
            raise UnfixableError("`require_approval` lists tools by name, and the names of this server's are not known")
        splices = [_listed(code, policy, target.tool.name)]
        return target.at_maker("Extend `require_approval`", splices, RESUME, by_name=True)
    # A map would let through whatever else a server that we cannot read has, or gains. One call may start several.
    if all(target.of(tool).function() for _, tool in target.held(target.is_sibling) if tool.sink):
        splices = code.option(node, "require_approval", f"{{{ITEMS}}}", f'{name}: "always"')
        return target.at_maker("Name it in the server's `require_approval`", splices, RESUME, by_name=True)
    return target.at_maker('Set `require_approval="always"`', code.option(node, "require_approval", '"always"'), RESUME)


def _listed(code: Code, policy: ast.Dict, tool: str) -> Splice:
    always = entry(policy, "always")
    if always is None and entry(policy, "never") is None:
        return code.put(policy, tool, '"always"')
    if always is None:
        return code.append(policy, f'"always": {{"tool_names": [{ITEMS}]}}', quoted(tool))
    names = entry(always, "tool_names") if isinstance(always, ast.Dict) else None
    if not isinstance(names, ast.List):
        raise UnfixableError("the list in `require_approval` is built elsewhere")
    return code.append(names, quoted(tool))


def _hosted(target: Target, code: Code, node: ast.expr) -> Repair:
    given = (argument(node, "tool_config") or next(iter(node.args), None)) if isinstance(node, ast.Call) else None
    config = given and code.follow(given)
    if isinstance(config, ast.Dict):
        splices = [code.put(config, "require_approval", '"always"')]
    elif isinstance(config, ast.Call) and code.leaf(config) in ("dict", "Mcp"):
        splices = code.option(config, "require_approval", '"always"')
    else:
        raise UnfixableError("its `tool_config` is built elsewhere")
    return target.at_maker('Set `require_approval` to `"always"`', splices, RESUME)


def _sandbox(target: Target) -> Repair:
    code, node = target.find(target.tool.location)
    if not isinstance(node, ast.Call):
        raise target.no_option()
    if code.leaf(node) in _CONFIGURERS and (given := argument(node, "configure_tools")):
        splices = [_extended(code, given, code.leaf(node))]
    elif code.leaf(node) in _CONFIGURERS:
        function, defined = _configurer(code, code.leaf(node), node)
        splices = [defined, *code.option(node, "configure_tools", function)]
    else:
        splices = _default_capabilities(code, node)
    summary = "Set `needs_approval` in the sandbox's `configure_tools`"
    return Repair(target.tool.location, summary, splices, SANDBOX, target.sharing(target.is_it))


def _configurer(code: Code, capability: str, user: ast.AST) -> tuple[str, Splice]:
    wanted, body = _CONFIGURERS[capability]
    name = unused(code, wanted)
    return name, code.before(outermost(code, user), f"def {name}(tools):\n{indent(body.format('tools'), '    ')}\n\n\n")


def _extended(code: Code, configurer: ast.expr, capability: str) -> Splice:
    match [each for each in code.parents if isinstance(each, ast.FunctionDef) and each.name == code.origin(configurer)]:
        case [ast.FunctionDef(args=ast.arguments(args=[tools]), body=[*_, last])]:
            return code.after(last, indent(_CONFIGURERS[capability][1].format(tools.arg), code.indent(last)))
    raise UnfixableError("its `configure_tools` is defined elsewhere")


def _default_capabilities(code: Code, agent: ast.Call) -> list[Splice]:
    given = argument(agent, "capabilities")
    calls = (each for each in (ast.walk(code.follow(given)) if given else ()) if isinstance(each, ast.Call))
    default = next((each for each in calls if code.origin(each).endswith("Capabilities.default")), None)
    if given and not default:
        raise UnfixableError("its `capabilities` are built elsewhere")
    splices: list[Splice] = []
    listed: list[str] = []
    for capability in (*_CONFIGURERS, "Compaction"):
        name, imported = require(code, _CAPABILITIES, capability, default or agent)
        splices += imported
        if capability in _CONFIGURERS:
            function, defined = _configurer(code, capability, default or agent)
            splices.append(defined)
        listed.append(f"{name}(configure_tools={function})" if capability in _CONFIGURERS else f"{name}()")
    written = f"[{', '.join(listed)}]"
    return [*splices, code.replace(default, written) if default else code.append(agent, f"capabilities={written}")]
