reader:
  role: reader
  goal: Sum up the inbox.
  backstory: A careful clerk.
sender:
  role: sender
  goal: Answer what needs an answer.
  backstory: A careful clerk.
  tools: [outbox]
