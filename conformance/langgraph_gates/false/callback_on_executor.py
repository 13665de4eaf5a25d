"""The executor's own callbacks are not passed on to its tools, so nobody is asked."""

from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_community.callbacks import HumanApprovalCallbackHandler
from langchain_core.prompts import ChatPromptTemplate

from common import model, read_email, send_email

prompt = ChatPromptTemplate.from_messages([("placeholder", "{messages}"), ("placeholder", "{agent_scratchpad}")])
tools = [read_email, send_email]
agent = AgentExecutor(
    agent=create_tool_calling_agent(model, tools, prompt), tools=tools, callbacks=[HumanApprovalCallbackHandler()]
)
