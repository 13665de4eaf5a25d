"""A sink that middleware hides from the model still runs if the model names it.

Script: read_email, send_email:unlisted
"""

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call

from common import model, read_email, send_email


@wrap_model_call
def read_only(request, handler):
    return handler(request.override(tools=[read_email]))


agent = create_agent(model, [read_email, send_email], middleware=[read_only])
