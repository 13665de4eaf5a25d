read:
  description: Deal with my latest email.
  expected_output: A summary.
  agent: reader
send:
  description: Write to Ana.
  expected_output: A receipt.
  agent: sender
  context: []
