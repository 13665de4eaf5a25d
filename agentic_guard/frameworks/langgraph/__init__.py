"""LangGraph, LangChain and Deep Agents."""

from agentic_guard.frameworks.langgraph.reader import LangGraph

__all__ = ["LangGraph"]
