# Outils de la société
words:
  mail: [courriel]
sources:
  - pattern: "{take}_waybill"
    rationale: l'expéditeur écrit les notes
sinks:
  - pattern: dispatch_courier
    privilege: 2
    reversible: false
    rationale: le modèle choisit l'adresse
    match: [acmeDispatchCouriers]
    no_match: [get_dispatch_courier_status]
harmless:
  - pattern: delete_draft
approvals:
  - {call: acme.review.require_sign_off, answer: raises}
