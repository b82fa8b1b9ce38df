"""Concepts: the papers' configurations beside the defaults, by picture and by sound."""

from benchmarks import concepts_by_description, concepts_by_example, concepts_by_sound
from benchmarks.common import argument_parser

PARTS = {
    "examples": concepts_by_example.report,
    "descriptions": concepts_by_description.report,
    "sound": concepts_by_sound.report,
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    arguments = parser.parse_args()
    for name, report in PARTS.items():
        if arguments.only in (None, name):
            report(arguments.data)


if __name__ == "__main__":
    main()
