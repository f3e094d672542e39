"""Tables that outlive a hand: seats, clocks, the ledger and storage. No HTTP."""
