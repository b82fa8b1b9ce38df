"""Words in a video's catalogue fields, and in the names of its file and folders."""

from vire.search.experts.expert import Expert


class Catalogue(Expert):
    name = "catalogue"
    level = "lexical"
