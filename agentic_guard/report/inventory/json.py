"""The inventory as JSON: an agent of the scan's JSON report, with more keys."""

from agentic_guard.ir import Agent, Link, Origin, Prompt, Tool
from agentic_guard.report import traits
from agentic_guard.report.escape import to_json
from agentic_guard.report.json import Object, agent_object, diagnostic_object, location_object, tool_object
from agentic_guard.results import ScanResult


def render(result: ScanResult) -> str:
    return to_json(
        {
            "version": 1,
            "files_scanned": result.files_scanned,
            "agents": [_entry(agent) for agent in result.agents],
            "servers": [_entry(server) for server in result.servers],
            "diagnostics": [diagnostic_object(diagnostic) for diagnostic in result.diagnostics],
        }
    )


def _entry(agent: Agent) -> Object:
    return {
        **agent_object(agent),
        "tools": [_held(tool) for tool in agent.tools],
        "prompts": [_prompt(prompt) for prompt in agent.prompts],
        "links": [_link(link) for link in agent.links],
        "defences": {kind.replace(" ", "_"): names for kind, names in traits.defences(agent).items()},
    }


def _held(tool: Tool) -> Object:
    return {**tool_object(tool), "roles": traits.roles(tool), "member": tool.member}


def _prompt(prompt: Prompt) -> Object:
    return {"location": location_object(prompt.location), "origins": [_origin(origin) for origin in prompt.origins]}


def _origin(origin: Origin) -> Object:
    return {"kind": origin.kind, "label": origin.label, "location": location_object(origin.location)}


def _link(link: Link) -> Object:
    return {"kind": link.kind, "agent": link.agent, "location": location_object(link.location)}
