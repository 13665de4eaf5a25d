"""An approval callback in the call's config reaches every tool.

Raises: HumanRejectedException
"""

from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_community.callbacks import HumanApprovalCallbackHandler
from langchain_core.prompts import ChatPromptTemplate

from common import REQUEST, model, read_email, send_email

prompt = ChatPromptTemplate.from_messages([("placeholder", "{messages}"), ("placeholder", "{agent_scratchpad}")])
tools = [read_email, send_email]
agent = AgentExecutor(agent=create_tool_calling_agent(model, tools, prompt), tools=tools)


def main():
    agent.invoke(REQUEST, {"callbacks": [HumanApprovalCallbackHandler()]})
