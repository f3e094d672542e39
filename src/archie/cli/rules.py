"""`archie rules`: the house rules as a one-page sheet."""

from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import print_json


def rules(*, rules: RulesFlags = NO_FLAGS, json: Json = False) -> None:
    """Print the house rules as a one-page sheet.

    Longer text.
    """
    print_json(rules.load().to_dict())
