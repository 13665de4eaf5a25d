"""An approval callback on the tool raises on a refusal, before the body runs.

Raises: HumanRejectedException
"""

from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_community.callbacks import HumanApprovalCallbackHandler
from langchain_core.prompts import ChatPromptTemplate

from common import model, read_email, send_email

send_email.callbacks = [HumanApprovalCallbackHandler()]
prompt = ChatPromptTemplate.from_messages([("placeholder", "{messages}"), ("placeholder", "{agent_scratchpad}")])
tools = [read_email, send_email]
agent = AgentExecutor(agent=create_tool_calling_agent(model, tools, prompt), tools=tools)
