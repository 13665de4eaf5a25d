import smolagents

smolagents.CodeAgent()
