"""A supervisor's later workers get each worker's last message, which can retell the source.

Script: transfer_to_reader, read_email, retell, transfer_to_sender, send_email
"""

from langchain.agents import create_agent
from langgraph_supervisor import create_supervisor

from common import model, read_email, send_email

reader = create_agent(model, [read_email], name="reader")
sender = create_agent(model, [send_email], name="sender")
agent = create_supervisor([reader, sender], model=model).compile()
