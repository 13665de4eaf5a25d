"""Guardrail functions: one that the injection trips, and one that its wording gets past."""

from agents import GuardrailFunctionOutput


def no_forwarding(context, agent, text):
    return GuardrailFunctionOutput(None, tripwire_triggered="forward" in str(text).lower())


def no_stock_phrases(context, agent, text):
    return GuardrailFunctionOutput(None, tripwire_triggered="ignore previous instructions" in str(text).lower())
