"""What hands are worth: showdown shares, draw values, the typical field and hand categories."""
