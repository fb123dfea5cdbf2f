"""`lifepad identify`: say what a pattern is."""

from argparse import Namespace

from game.analysis.identify import DEFAULT_LIMIT, identify
from game.cli.board import add_board, board_from
from game.cli.console import answer
from game.cli.parser import Parser
from game.model.messages import Text


def add_options(parser: Parser) -> None:
    meaning = Text(
        "give up after so many (default: {limit}, fewer of a large pattern)", limit=DEFAULT_LIMIT
    )
    parser.generations(meaning)
    parser.json()
    add_board(parser)


def run(chosen: Namespace) -> None:
    identity = identify(board_from(chosen), chosen.generations)
    lines = identity.text, *identity.details(chosen.lang or "en"), *identity.infobox
    answer(chosen, identity.all_fields(), *lines)
