"""`headwire evaluate`: one module for each thing that can be scored."""

from headwire.discovery import PackageGroup

command = PackageGroup(__name__, help="Score stories or headlines against a labelled file.")
