import plugins
from agents import Agent

old = Agent(name="old", tools=plugins.load())
