"""The outside of Headwire: command line, settings, web page and API."""
