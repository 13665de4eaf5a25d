"""The OpenAI Agents SDK."""

import ast
from textwrap import indent

from agentic_guard.fix.code import Code, argument, entry, quoted
from agentic_guard.fix.imports import outermost, require, unused
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import ITEMS, Splice, UnfixableError

RESUME = Resume(
    "OpenAI Agents SDK",
    "The run now ends at the gate, with `final_output` None. Run the outermost agent like this:",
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
        return [_hosted(target, *found)]
    raise target.no_option()


def _flag(target: Target, code: Code, node: ast.expr) -> list[Repair]:
    keywords = {each.arg: each for each in node.keywords} if isinstance(node, ast.Call) else {}
    if (misnamed := keywords.get("require_approval")) and "needs_approval" not in keywords:
        splices = [code.replace(misnamed, "needs_approval=True")]
        return [target.at_maker("Replace `require_approval` with `needs_approval=True`", splices, RESUME)]
    splices = code.option(node, "needs_approval", "True")
    found = [target.at_maker("Set `needs_approval=True`", splices, RESUME)]
    if (callback := keywords.get("on_approval")) and target.false_gate("on_approval"):
        summary = "Set `needs_approval=True`, and drop the `on_approval` that asks nobody"
        found.append(target.at_maker(summary, [*splices, code.replace(callback.value, "None")], RESUME))
    return found


def _server(target: Target, code: Code, node: ast.expr) -> Repair:
    name = quoted(target.tool.name)
    given = argument(node, "require_approval") if isinstance(node, ast.Call) else None
    policy = given and code.follow(given)
    if isinstance(policy, ast.Dict):
        if target.tool.name == target.tool.bundle:
            raise UnfixableError("`require_approval` lists tools by name, and the names of this server's are not known")
        return target.at_maker("Extend `require_approval`", [_listed(code, policy, target.tool.name)], RESUME)
    if target.function():
        splices = code.option(node, "require_approval", f"{{{ITEMS}}}", f'{name}: "always"')
        return target.at_maker("Name it in the server's `require_approval`", splices, RESUME)
    # A map would let through whatever else a server that we cannot read has, or gains.
    splices = code.option(node, "require_approval", '"always"')
    return target.at_maker('Set `require_approval="always"`, for all of the server\'s tools', splices, RESUME)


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
    return Repair(target.tool.location, summary, splices, RESUME, target.holders, ["Pass `run_config` on each resume."])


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
    splices: list[Splice] = []
    listed: list[str] = []
    for capability in (*_CONFIGURERS, "Compaction"):
        name, imported = require(code, _CAPABILITIES, capability, agent)
        splices += imported
        if capability in _CONFIGURERS:
            function, defined = _configurer(code, capability, agent)
            splices.append(defined)
        listed.append(f"{name}(configure_tools={function})" if capability in _CONFIGURERS else f"{name}()")
    written = f"[{', '.join(listed)}]"
    given = argument(agent, "capabilities")
    if given is None:
        return [*splices, code.append(agent, f"capabilities={written}")]
    for each in ast.walk(given):
        if isinstance(each, ast.Call) and code.origin(each).endswith("Capabilities.default"):
            return [*splices, code.replace(each, written)]
    raise UnfixableError("its `capabilities` are built elsewhere")
