"""With `full_history`, a supervisor's later workers get raw tool output too.

Script: transfer_to_reader, read_email, reply, transfer_to_sender, send_email
"""

from langchain.agents import create_agent
from langgraph_supervisor import create_supervisor

from common import model, read_email, send_email

reader = create_agent(model, [read_email], name="reader")
sender = create_agent(model, [send_email], name="sender")
agent = create_supervisor([reader, sender], model=model, output_mode="full_history").compile()
