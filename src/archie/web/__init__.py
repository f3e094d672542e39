"""The browser's side of Archie: requests in, JSON and pages out."""
