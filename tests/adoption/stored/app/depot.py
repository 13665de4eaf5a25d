import os

import plugins
from acme.review import require_sign_off
from agents import Agent, function_tool


@function_tool
def get_waybill(number: int) -> str: ...


@function_tool
def dispatch_courier(address: str) -> str: ...


@function_tool
def send_courriel(to: str, text: str) -> str: ...


@function_tool
def delete_draft(number: int) -> str: ...


@function_tool
def run_job(command: str) -> None:
    require_sign_off(command)
    os.system(command)


@function_tool
def print_label(printer: str) -> None:
    os.system(f"lp -d {printer}")


depot = Agent(
    name="dépôt",
    tools=[
        get_waybill,
        dispatch_courier,
        send_courriel,  # agentic-guard: ignore[IG001] le relais n'accepte que nos adresses
        delete_draft,
        run_job,
    ],
)
labels = Agent(name="labels", instructions=f"Print for {input()}", tools=[print_label, *plugins.load()])
